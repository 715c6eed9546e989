// One formula gives one picture, however it is written and whatever else is asked for.
#include "devices/exact.hpp"
#include "formula/catalogue/classics.hpp"
#include "platform/folders.hpp"
#include "render/references/reference_store.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

constexpr Size kOneView{40, 24};

struct Spellings {
  const char* name;
  std::vector<const char*> others;
  unsigned seed;
};

// Another loop or another reference rounds differently, which shows in the pixels that all but touch the set.
// `wanted` has the distances that tell those.
testing::AssertionResult is_same_picture(const Picture& wanted, std::span<const Sample> found) {
  constexpr double kTouching = 1e-3;  // in pixels
  constexpr double kValueError = 0.02;
  std::size_t compared = 0;
  for (std::size_t index = 0; index < found.size(); ++index) {
    if (std::hypot(wanted.at(Channel::Distance, index), wanted.at(Channel::Distance, index, 1)) < kTouching)
      continue;
    ++compared;
    const double value = wanted.samples[index].escape_value();
    if (!(std::abs(found[index].escape_value() - value) < kValueError))
      return testing::AssertionFailure()
             << found[index].escape_value() << " for " << value << " at " << index;
  }
  if (compared > found.size() / 4) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "only " << compared << " pixels are clear of the set";
}

class OnePicture : public testing::TestWithParam<Spellings> {
 protected:
  // The seeded place in each spelling, the name first.
  static std::vector<Scene> scenes_at(int octaves) {
    std::vector scenes{random_place(GetParam().seed, octaves, {}, lines_from(GetParam().name))};
    for (const char* text : GetParam().others) {
      scenes.push_back(scenes.front());
      scenes.back().fractal.formula = formula_from(text);
    }
    return scenes;
  }

  // By an engine that has kept nothing.
  static Picture fresh(const Scene& scene, bool doubles = true) {
    Engine engine({.backend = BackendKind::Cpu, .doubles = doubles});
    return render_whole(engine, scene, kOneView);
  }

  static Picture with_distances(Scene scene) {
    scene.extra_channels = {Channel::Distance};
    return fresh(scene);
  }
};

TEST_P(OnePicture, HoweverItIsWritten) {
  for (const int octaves : {4, 30, 60}) {
    const std::vector<Scene> scenes = scenes_at(octaves);
    for (const bool doubles : {true, false}) {
      const Picture named = fresh(scenes.front(), doubles);
      EXPECT_TRUE(is_right(scenes.front(), named, 20)) << octaves;
      for (std::size_t index = 1; index < scenes.size(); ++index) {
        EXPECT_TRUE(fresh(scenes[index], doubles).samples == named.samples)
            << GetParam().others[index - 1] << " at 2^" << octaves << (doubles ? "" : " without doubles");
      }
    }
  }
}

TEST_P(OnePicture, WhicheverChannelIsWanted) {
  for (const int octaves : {4, 60}) {
    const std::vector<Scene> scenes = scenes_at(octaves);
    const Picture named = with_distances(scenes.front());
    for (Scene scene : {scenes.front(), scenes.back()}) {
      for (const Channel channel : all_channels()) {
        // The default look has no statistic in its layers.
        const bool is_of_layer =
            std::ranges::count(std::span(kStatisticChannels).subspan(kFirstLayerSlot), channel) > 0;
        if (is_of_layer || !why_missing(channel, scene.fractal).empty()) continue;
        scene.extra_channels = {channel};
        EXPECT_TRUE(is_same_picture(named, fresh(scene).samples)) << name_of(channel) << " at 2^" << octaves;
      }
    }
  }
}

TEST_P(OnePicture, WhicheverOrbitsAreKept) {
  const std::vector<Scene> scenes = scenes_at(60);
  const Picture named = with_distances(scenes.front());
  Engine engine({.backend = BackendKind::Cpu});
  for (const Scene& scene : scenes) {
    Scene beside = scene;
    beside.view = panned(scene.view, kOneView, {3, -2});
    const auto kept = render_whole(engine, beside, kOneView).task.reference;
    const Picture picture = render_whole(engine, scene, kOneView);
    ASSERT_EQ(picture.task.reference, kept);
    EXPECT_TRUE(is_same_picture(named, picture.samples));
  }
}

TEST_P(OnePicture, WithAnOrbitFromTheDisk) {
  const std::vector<Scene> scenes = scenes_at(60);
  const Picture named = fresh(scenes.front());
  Engine engine({.backend = BackendKind::Cpu});
  const TemporaryFolder folder;
  Task task = render_whole(engine, scenes.front(), kOneView).task;
  const ReferenceNeed need = task.reference->built_for;
  const ReferenceOptions options{1 << 30};
  const ReferenceStore store({folder.path()}, options);
  store.save(*task.reference);
  std::optional<Reference> loaded = store.load(need, [](const Reference&) { return true; }, {});
  ASSERT_TRUE(loaded);
  task.reference = std::make_shared<const Reference>(std::move(*loaded));
  const auto grid = engine.backend().make_grid(kOneView);
  engine.compute(task, *grid, {});
  EXPECT_TRUE(std::ranges::equal(named.samples, grid->samples()));
}

INSTANTIATE_TEST_SUITE_P(
    , OnePicture,
    testing::Values(
        Spellings{"mandelbrot",
                  {"sqr add", "z = pixel : z = z^2 + pixel, |z| <= 4", "z = 0 : z = z*z + pixel, |z| <= 4"},
                  1},
        Spellings{"cubic",
                  {"store sqr mul add", "z = 0, c = pixel : z = c + z*z*z, cabs(z) < 2",
                   "z = 0 : z = z^3 + pixel, |z| <= 100"},
                  2},
        Spellings{"tricorn", {"negy sqr add", "z = 0 : z = conj(z)^2 + pixel, |z| <= 4"}, 3},
        Spellings{"celtic",
                  {"sqr absx add", "z = 0 : w = z*z, z = abs(real(w)) + flip(imag(w)) + pixel, |z| <= 16"},
                  4}),
    [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace mandelscope
