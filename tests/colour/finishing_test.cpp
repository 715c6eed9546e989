#include <gtest/gtest.h>

#include "colour/grids.hpp"
#include "colour/look_blend.hpp"
#include "colour/palettes/colour_space.hpp"

namespace mandelscope {
namespace {

std::vector<Rgba8> finished_wash(Rgba8 colour, const Finishing& finishing, Size size = {3, 3}) {
  const Grid grid = level(100, size);
  return grid.paint(grid.shading(unlit(single_colour(colour, {.finishing = finishing}))));
}

double luminance_of(Rgba8 colour) {
  const LinearRgb light = to_linear(colour);
  return 0.2126 * light.r + 0.7152 * light.g + 0.0722 * light.b;
}

TEST(Finishing, AStopOfExposureDoublesTheLightInsideAndOutside) {
  constexpr Rgba8 kColour{100, 60, 250};
  const LinearRgb light = to_linear(kColour);
  const Rgba8 doubled = to_srgb({2 * light.r, 2 * light.g, 1});
  const Grid grid = Grid::whole_set({24, 16});
  const Look look = unlit(single_colour(kColour, {.interior = kColour, .finishing = {.exposure = 1}}));
  for (const Rgba8 pixel : grid.paint(grid.shading(look))) ASSERT_LE(colour_distance(pixel, doubled), 1);
}

TEST(Finishing, ContrastKeepsBlackMiddleGreyAndWhite) {
  const auto grey = [](std::uint8_t code, double contrast) {
    return finished_wash({code, code, code}, {.contrast = contrast})[4].g;
  };
  for (const double contrast : {-1.0, 1.0}) {
    for (const std::uint8_t code : {0, 118, 255}) EXPECT_NEAR(grey(code, contrast), code, 1);
    EXPECT_GT((grey(170, contrast) - 170) * contrast, 20);
    EXPECT_LT((grey(70, contrast) - 70) * contrast, -20);
  }
}

TEST(Finishing, SaturationAndHueKeepTheLuminance) {
  constexpr Rgba8 kColour{170, 120, 120};
  const Rgba8 grey = finished_wash(kColour, {.saturation = 0})[4];
  const Rgba8 vivid = finished_wash(kColour, {.saturation = 2})[4];
  const Rgba8 turned = finished_wash(kColour, {.hue_degrees = 120})[4];
  EXPECT_LE(colour_distance(grey, {grey.g, grey.g, grey.g}), 1);
  EXPECT_GT(vivid.r - vivid.g, 90);
  EXPECT_NEAR(turned.r, turned.b, 1);
  EXPECT_GT(turned.g, turned.r + 40);
  for (const Rgba8 colour : {grey, vivid, turned})
    EXPECT_NEAR(luminance_of(colour), luminance_of(kColour), 0.005);
}

TEST(Finishing, AVignetteDarkensTheCornersAlikeAtAnySize) {
  for (const Size size : {Size{60, 20}, Size{300, 100}}) {
    const std::vector<Rgba8> pixels = finished_wash({255, 255, 255}, {.vignette = 0.5}, size);
    EXPECT_EQ(pixels[size.area() / 2 + size.width / 2].g, 255);
    for (const Rgba8 corner : {pixels.front(), pixels[size.width - 1], pixels.back()})
      EXPECT_NEAR(to_linear(corner).g, 0.25, 0.01);
  }
}

TEST(Finishing, BlendsWithItsHueGoingTheShortWay) {
  const Look to{.finishing = {2, 1, 3, 340, 0.5, 0.7}};
  EXPECT_EQ(blend({}, to, 0.5).finishing, (Finishing{1, 0.5, 2, -10, 0.25, 0.5}));
}

}  // namespace
}  // namespace mandelscope
