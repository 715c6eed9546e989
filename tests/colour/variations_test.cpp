#include "colour/variations.hpp"

#include <gtest/gtest.h>

#include "colour/grids.hpp"
#include "colour/palettes/presets.hpp"

namespace mandelscope {
namespace {

TEST(Variations, DifferFromEachOtherAndNeedNoOtherChannel) {
  for (const Preset& preset : presets()) {
    const std::vector<Look> looks = variations_of(preset.look, 6, 0.5, 1);
    EXPECT_TRUE(looks == variations_of(preset.look, 6, 0.5, 1));
    for (const Look& look : looks) {
      EXPECT_TRUE(look != preset.look && std::ranges::count(looks, look) == 1) << preset.name;
      EXPECT_TRUE(channels_of(look) == channels_of(preset.look)) << preset.name;
    }
  }
}

TEST(Variations, StrayFurtherWithMoreStrength) {
  const Grid grid = Grid::whole_set({32, 24});
  const std::vector<Rgba8> original = grid.paint(grid.shading());
  const auto stray = [&](double strength) {
    int sum = 0;
    for (const Look& look : variations_of({}, 6, strength, 2)) {
      const std::vector<Rgba8> pixels = grid.paint(grid.shading(look));
      for (std::size_t i = 0; i < pixels.size(); ++i) sum += colour_distance(pixels[i], original[i]);
    }
    return sum;
  };
  EXPECT_LT(3 * stray(0.05), stray(1));
}

}  // namespace
}  // namespace mandelscope
