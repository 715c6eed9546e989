#include <set>

#include "formats/open.hpp"
#include "output/pictures.hpp"
#include "output/shards/shards.hpp"
#include "render/sample_pattern.hpp"
#include "render/scatter.h"

namespace mandelscope {
namespace {

// Round the unit circle, with a palette that turns so fast that its rings are finer than the pixels.
Scene fine_rings() {
  Scene scene = scene_at("2", "0", "4");
  scene.fractal.julia = DecimalComplex();
  scene.iterations = 50;
  scene.look = {.layers = {{.palette = {"", {{0, {0, 0, 0}}, {0.5, {255, 255, 255}}}},
                            .mapping = Mapping::Linear,
                            .cycle_length = 0.004,
                            .softens = false}},
                .contrast = ContrastMode::Off,
                .lighting = {.distance_shading = 0, .slope_lighting = 0}};
  return scene;
}

// The largest error in the mean green of any 4x4 pixels, where noise has cancelled and moire has not.
double coarse_error(const Bitmap& picture, const Bitmap& exact) {
  constexpr int kSide = 4;
  double largest = 0;
  for (int top = 0; top + kSide <= picture.size.height; top += kSide) {
    for (int left = 0; left + kSide <= picture.size.width; left += kSide) {
      double sum = 0;
      for (int index = 0; index < kSide * kSide; ++index) {
        const int at = (top + index / kSide) * picture.size.width + left + index % kSide;
        sum += picture.pixels[at].g - exact.pixels[at].g;
      }
      largest = std::max(largest, std::abs(sum) / (kSide * kSide));
    }
  }
  return largest;
}

class AutomaticSamples : public Exports {
 protected:
  Bitmap draw(const Scene& scene, int samples) {
    const PictureJob job{.scene = scene, .size = {96, 64}, .samples = samples, .path = folder_ / "a.png"};
    export_picture(engine_, job, {});
    return read_png(job.path);
  }
};

TEST(Scatter, DividesEveryPixelEvenly) {
  for (const std::uint32_t x : {0U, 1U, 777'777U}) {
    for (const int side : {2, 4}) {
      std::set<std::pair<int, int>> cells;
      for (int index = 0; index < side * side; ++index) {
        SCATTERED_PLACE(place, scatter_of(index), x, 5U)
        cells.emplace((PLACE_ACROSS(static_cast<float>, place) + 0.5) * side,
                      (PLACE_DOWN(static_cast<float>, place) + 0.5) * side);
      }
      EXPECT_EQ(std::ssize(cells), side * side);
    }
  }
}

TEST_F(AutomaticSamples, LeaveNoMoire) {
  const Bitmap exact = draw(fine_rings(), 256);
  const double regular = coarse_error(draw(fine_rings(), 4), exact);
  EXPECT_GT(regular, 60);
  EXPECT_LT(coarse_error(draw(fine_rings(), kAutomaticSamples), exact), regular / 3);
}

TEST_F(AutomaticSamples, AddNoNoiseToASmoothRelief) {
  Scene scene = scene_at("0.6", "0.6", "20");
  scene.look.lighting.slope_lighting = 1;
  EXPECT_GT(psnr(draw(scene, kAutomaticSamples), draw(scene, 16)), 48);
}

TEST_F(AutomaticSamples, GoWhereThePictureNeedsThem) {
  const auto per_pixel = [&](Scene scene) {
    scene.iterations = 200;
    record_contrast(scene, {{0, 200}});
    const PictureJob job{
        .scene = scene, .size = {256, 144}, .samples = kAutomaticSamples, .path = folder_ / "a.png"};
    return static_cast<double>(export_picture(engine_, job, {}).effort.samples) / job.size.area();
  };
  EXPECT_EQ(per_pixel(scene_at("0", "0", "20")), kLeastAutomaticSamples);
  EXPECT_GT(per_pixel({}), kLeastAutomaticSamples);
  EXPECT_LT(per_pixel({}), kMostAutomaticSamples / 2);
}

TEST_F(AutomaticSamples, AreTheSameInTilesAndLeaveTheValuesExact) {
  for (const BackendKind backend : {BackendKind::Cpu, BackendKind::Gl}) {
    Engine engine({.backend = backend});
    for (const Scene& scene : {Scene{.iterations = 200}, near_i("1e40")}) {
      PictureJob job{.scene = scene, .size = {107, 61}, .samples = 1, .raw_path = folder_ / "a.npy"};
      export_picture(engine, job, {});
      const std::string values = bytes_of(job.raw_path);
      job.samples = kAutomaticSamples;
      job.path = folder_ / "a.png";
      export_picture(engine, job, {});
      const std::string picture = bytes_of(job.path);
      EXPECT_TRUE(bytes_of(job.raw_path) == values);
      job.tile_samples = 5000;
      export_picture(engine, job, {});
      EXPECT_TRUE(bytes_of(job.path) == picture) << name_of(backend) << " at " << scene.view.zoom.text();
    }
  }
}

TEST_F(AutomaticSamples, AreTheSameInShardsAndKeptInTheFile) {
  const Bitmap single = draw(near_i("1e20"), kAutomaticSamples);
  const PictureJob job{
      .scene = near_i("1e20"), .size = single.size, .samples = kAutomaticSamples, .path = folder_ / "pieces"};
  for (int index = 0; index < 3; ++index) export_shard(engine_, job, {index, 3}, {});
  merge({job.path, folder_ / "merged.png"}, engine_.pool(), {});
  EXPECT_TRUE(read_png(folder_ / "merged.png").pixels == single.pixels);
  EXPECT_EQ(open_file(folder_ / "merged.png").picture.samples, kAutomaticSamples);
}

}  // namespace
}  // namespace mandelscope
