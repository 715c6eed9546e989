#include "colour/palettes/palette_tools.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "colour/palettes/colour_space.hpp"
#include "colour/palettes/palettes.hpp"
#include "modules.hpp"

namespace mandelscope {
namespace {

TEST(PaletteTools, ARandomPaletteRunsFromDarkToLightInColour) {
  for (std::uint32_t seed = 0; seed < 50; ++seed) {
    const Palette palette = random_palette(seed);
    EXPECT_NE(palette, random_palette(seed + 1));
    EXPECT_TRUE(std::ranges::is_sorted(palette.stops, {}, &ColourStop::position));
    Oklab least(1);
    Oklab most(0);
    for (const LinearRgb colour : sample_palette(palette, 64)) {
      const Oklab seen = to_oklab(colour);
      least = glm::min(least, seen);
      most = glm::max(most, Oklab(seen.x, std::hypot(seen.y, seen.z), 0));
    }
    EXPECT_GT(most.x - least.x, 0.55) << seed;
    EXPECT_GT(most.y, 0.08) << seed;
  }
}

TEST(PaletteTools, ARandomPaletteHasAWarmAndACoolSideAndNoOlive) {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    double warmest = 0;
    double coolest = 0;
    for (const ColourStop& stop : random_palette(seed).stops) {
      const Oklab seen = to_oklab(to_linear(stop.colour));
      const double degrees = glm::degrees(std::atan2(seen.z, seen.y));
      EXPECT_FALSE(seen.x < 0.7 && degrees > 80 && degrees < 130) << seed;
      warmest = std::max(warmest, seen.y + seen.z);
      coolest = std::max({coolest, -seen.y, -seen.z});
    }
    EXPECT_GT(warmest, 0.08) << seed;
    EXPECT_GT(coolest, 0.06) << seed;
  }
}

TEST(PaletteTools, ThinningKeepsTheGradient) {
  Palette dense;
  for (int index = 0; index < 256; ++index)
    dense.stops.push_back({index / 256.0, colour_at({"nebula"}, index / 256.0)});
  const Palette thin{.stops = thinned_stops(dense, 32)};
  EXPECT_LT(thin.stops.size(), 24U);
  for (const ColourStop& stop : dense.stops) {
    EXPECT_LT(
        glm::distance(to_oklab(to_linear(colour_at(thin, stop.position))), to_oklab(to_linear(stop.colour))),
        0.015);
  }
  EXPECT_EQ(thinned_stops(dense, 4).size(), 4U);
}

}  // namespace
}  // namespace mandelscope
