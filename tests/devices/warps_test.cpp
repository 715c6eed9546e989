#include <glm/geometric.hpp>
#include <numbers>

#include "devices/exact.hpp"
#include "formula/catalogue/classics.hpp"
#include "render/verify/verify.hpp"

namespace mandelscope {
namespace {

class EveryWarp : public testing::TestWithParam<EngineOptions> {
 protected:
  void expect_right(Scene scene, Warp warp, Size size = {48, 27}) {
    constexpr int kPixels = 24;
    scene.view.warp = warp;
    const Picture picture = render_whole(engine_, scene, size);
    const Verdict verdict =
        verify(scene, picture.task.framing, picture.task.limit, picture.samples, kPixels, engine_.pool(), {});
    EXPECT_EQ(picture.task.warning, "");
    EXPECT_GE(verdict.checked, kPixels);
    EXPECT_EQ(verdict.agreed, verdict.checked) << name_of(warp.form) << " at " << scene.view.zoom.text();
  }

  Engine engine_{GetParam()};
};

TEST_P(EveryWarp, IsRightAtAnyDepth) {
  for (const char* zoom : {"1", "1e9", "1e100"}) {
    for (const Warp warp : {Warp{Form::Flat, 5}, {Form::Inversion}, {Form::Strip}, {Form::Sphere, 2}})
      expect_right(scene_at("0", "1", zoom, 2000), warp);
  }
}

// Its offsets span 36 octaves, and from a shallow view they reach the edge of the plane.
TEST_P(EveryWarp, TheLongestStripIsRightInEveryKindOfFormula) {
  constexpr Size kLongest{96, 24};
  Scene julia = scene_at("0", "1", "1e30", 2000);
  julia.fractal.julia = julia.view.centre;
  Scene typed = scene_at("1", "0", "1e30", 400);
  typed.fractal.formula = formula_from("z = pixel : z = 1 + (2,1)*(z*z*z - 1), |z| <= 100");
  for (const Scene& scene :
       {scene_at("0", "1", "1e4", 2000), julia, typed, random_place(3, 100, {}, lines_from("burning-ship"))})
    expect_right(scene, {Form::Strip}, kLongest);
}

// Where the set is far off, the escape value falls by 1 / ln 2 over the distance to it.
TEST_P(EveryWarp, GivesTheDistanceInItsOwnPixels) {
  constexpr Size kMeasured{192, 96};
  for (const Warp warp : {Warp{Form::Inversion}, {Form::Strip}, {Form::Sphere}}) {
    Scene scene = scene_at("0", "1", "1e20", 2000);
    scene.view.warp = warp;
    scene.extra_channels = {Channel::Distance};
    const Picture picture = render_whole(engine_, scene, kMeasured);
    int compared = 0;
    int agreed = 0;
    for (int index = kMeasured.width + 1; index + kMeasured.width + 1 < std::ssize(picture.samples);
         ++index) {
      const glm::dvec2 distance(picture.at(Channel::Distance, index),
                                picture.at(Channel::Distance, index, 1));
      if (glm::length(distance) < 4 || (index + 1) % kMeasured.width < 2) continue;
      const auto change = [&](int step) {
        return (picture.samples[index + step].escape_value() - picture.samples[index - step].escape_value()) /
               2;
      };
      const glm::dvec2 wanted = -distance / (glm::dot(distance, distance) * std::numbers::ln2);
      ++compared;
      agreed +=
          glm::distance({change(1), change(kMeasured.width)}, wanted) < 0.1 * glm::length(wanted) ? 1 : 0;
    }
    // Central differences fail only beside a pole or the middle.
    EXPECT_GT(compared, 1000) << name_of(warp.form);
    EXPECT_GT(agreed, 0.95 * compared) << name_of(warp.form);
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryWarp, usual_engines(), name_of_engine);

}  // namespace
}  // namespace mandelscope
