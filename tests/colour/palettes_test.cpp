#include "colour/palettes/palettes.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <set>

#include "base/error.hpp"
#include "colour/palettes/colour_space.hpp"
#include "modules.hpp"

namespace mandelscope {
namespace {

constexpr Rgba8 kBlack{0, 0, 0};
constexpr Rgba8 kWhite{255, 255, 255};

TEST(ColourSpace, OklabHasItsPublishedValuesAndComesBack) {
  EXPECT_LT(glm::distance(to_oklab({1, 1, 1}), Oklab(1, 0, 0)), 1e-6);
  EXPECT_LT(glm::distance(to_oklab({1, 0, 0}), Oklab(0.628, 0.225, 0.126)), 1e-3);
  for (int code = 0; code < 1 << 24; code += 4099) {
    const Rgba8 colour{static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(code >> 8),
                       static_cast<std::uint8_t>(code >> 16)};
    ASSERT_EQ(to_srgb(from_oklab(to_oklab(to_linear(colour)))), colour);
  }
}

TEST(Palettes, BuiltInOnesAreFoundByNameAndPassThroughTheirStops) {
  std::set<std::string> names;
  for (const Palette& palette : built_in_palettes()) {
    names.insert(palette.name);
    for (const ColourStop& stop : palette.stops)
      EXPECT_EQ(colour_at({palette.name}, stop.position), stop.colour);
  }
  EXPECT_EQ(names.size(), built_in_palettes().size());
  EXPECT_GE(names.size(), 12);
  EXPECT_EQ(stops_of({}), built_in_palettes()[0].stops);
  EXPECT_EQ(stops_of({"EMBER"}), stops_of({"ember"}));
  EXPECT_THROW(stops_of({"no such palette"}), InputError);
}

TEST(Palettes, BlendEvenlyToTheEyeRoundTheRing) {
  const Palette palette{"", {{0.25, kBlack}, {0.75, kWhite}}};
  const std::vector<LinearRgb> ring = sample_palette(palette, 64);
  EXPECT_NEAR(to_oklab(ring[32]).x, 0.5, 1e-5);
  EXPECT_NEAR(to_oklab(ring[0]).x, 0.5, 1e-5);
  for (int step = 16; step < 48; ++step) EXPECT_LT(ring[step].g, ring[step + 1].g);
  EXPECT_EQ(colour_at(palette, -3.25), kWhite);
}

TEST(Palettes, StopsAtOnePlaceMakeAHardEdge) {
  const Palette palette{"", {{0, kBlack}, {0.5, kBlack}, {0.5, kWhite}, {1, kWhite}}};
  for (const double position : {0.0, 0.25, 0.4999}) EXPECT_EQ(colour_at(palette, position), kBlack);
  for (const double position : {0.5, 0.75, 0.9999}) EXPECT_EQ(colour_at(palette, position), kWhite);
}

// Without red or green cones, lightness and the blue-yellow axis remain.
TEST(Palettes, TheSafeOneNeedsNoTellingOfRedFromGreen) {
  const std::vector<LinearRgb> ring = sample_palette({"colour-safe"}, 10);
  for (std::size_t a = 0; a < ring.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const Oklab apart = to_oklab(ring[a]) - to_oklab(ring[b]);
      EXPECT_GT(std::hypot(apart.x, apart.z), 0.08) << a << " and " << b;
    }
  }
}

}  // namespace
}  // namespace mandelscope
