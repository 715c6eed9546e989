#include <gtest/gtest.h>

#include <numbers>

#include "colour/grids.hpp"
#include "colour/look_blend.hpp"
#include "colour/palettes/palettes.hpp"

namespace mandelscope {
namespace {

Layer wash(Rgba8 colour, BlendMode mode = BlendMode::Normal, double opacity = 1) {
  return {.palette = {"", {{0, colour}}}, .blend = mode, .opacity = opacity};
}

// One turn of the spectrum for each unit of the source.
Layer gauge(ColourSource source) {
  return {.source = source,
          .palette = {"spectrum"},
          .mapping = Mapping::Linear,
          .cycle_length = 1,
          .follows_contrast = false,
          .softens = false};
}

Rgba8 middle_of(const Grid& grid, const Look& look) {
  return grid.paint({look, {{90, 200}}, grid.limit, 100})[grid.samples.size() / 2];
}

testing::AssertionResult is_at_turn(const Grid& grid, const Layer& layer, double turn) {
  const int distance =
      colour_distance(middle_of(grid, unlit({.layers = {layer}})), colour_at(layer.palette, turn));
  if (distance <= 1) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the colour is " << distance << " from that at " << turn;
}

// The escape value is 100 in the middle, and changes by that much for each sample to the right and down.
Grid incline(double across, double down) {
  return Grid::of({3, 3},
                  [&](int x, int y) { return sample_with_value(100 + across * (x - 1) + down * (y - 1)); });
}

Grid inside() {
  return Grid::of({3, 3}, [](int, int) { return Sample::make(SampleKind::Interior); });
}

Grid holding(const Grid& grid, Channel channel, double first, double second = 0) {
  return grid.with({channel}, [&](int plane, int, int) { return plane == 0 ? first : second; });
}

double blended_as_defined(BlendMode mode, double below, double above) {
  const auto lit_by = [](double colour, double by) {
    return by < 0.5 ? 2 * colour * by : 1 - 2 * (1 - colour) * (1 - by);
  };
  const std::array results = {above,
                              below * above,
                              1 - (1 - below) * (1 - above),
                              lit_by(above, below),
                              (1 - 2 * above) * below * below + 2 * above * below,
                              lit_by(below, above),
                              std::min(below + above, 1.0),
                              std::min(below, above),
                              std::max(below, above),
                              std::abs(below - above)};
  return results.at(static_cast<std::size_t>(mode));
}

TEST(Layers, BlendModesMixSrgbCodesAsPictureEditorsDo) {
  constexpr Rgba8 kBelow{40, 200, 150};
  constexpr Rgba8 kAbove{220, 70, 160};
  for (std::size_t index = 0; index < static_cast<std::size_t>(BlendMode::Hue); ++index) {
    const auto mode = static_cast<BlendMode>(index);
    for (const double opacity : {0.0, 0.4, 1.0}) {
      const Rgba8 found =
          middle_of(level(100), unlit({.layers = {wash(kBelow), wash(kAbove, mode, opacity)}}));
      for (const auto part : {&Rgba8::r, &Rgba8::g, &Rgba8::b}) {
        const double full = 255 * blended_as_defined(mode, kBelow.*part / 255.0, kAbove.*part / 255.0);
        EXPECT_NEAR(found.*part, std::lerp(kBelow.*part, full, opacity), 1) << blend_mode_names()[index];
      }
    }
  }
}

// The expected colours follow from SetLum and SetSat of the W3C's "Compositing and Blending".
TEST(Layers, HueColourAndLuminosityEachTakeTheirPartOfTheUpperColour) {
  const auto mixed = [](Rgba8 below, Rgba8 above, BlendMode mode) {
    return middle_of(level(100), unlit({.layers = {wash(below), wash(above, mode)}}));
  };
  constexpr Rgba8 kDullBlue{100, 100, 150};  // its luma is 105.5
  constexpr Rgba8 kRed{200, 100, 100};       // 130
  EXPECT_LE(colour_distance(mixed(kDullBlue, kRed, BlendMode::Hue), {140, 90, 90}), 1);
  EXPECT_LE(colour_distance(mixed(kDullBlue, kRed, BlendMode::Colour), {175, 75, 75}), 1);
  EXPECT_LE(colour_distance(mixed(kDullBlue, kRed, BlendMode::Luminosity), {124, 124, 174}), 1);
  EXPECT_LE(colour_distance(mixed(kRed, {90, 90, 90}, BlendMode::Hue), {130, 130, 130}), 1);
  EXPECT_LE(colour_distance(mixed({200, 200, 200}, {255, 0, 0}, BlendMode::Colour), {255, 176, 176}), 1);
}

Grid striped(double value) {
  return holding(level(100), Channel::Stripe, value);
}

Layer stripe_ramp(std::vector<ColourStop> stops) {
  Layer ramp = gauge(ColourSource::Stripe);
  ramp.palette = {"", std::move(stops)};
  ramp.repeats = false;
  return ramp;
}

// White over black, so that a pixel's code is the share of the upper layer that shows.
Look masked_white() {
  Look look = unlit({.layers = {wash({0, 0, 0}), wash({255, 255, 255})}});
  look.layers[1].mask = {stripe_ramp({{0, {0, 0, 0}}, {0.3, {102, 102, 102}}, {0.6, {255, 255, 255}}})};
  return look;
}

TEST(Layers, AStopsOpacityLetsWhatIsBelowShow) {
  const Layer fading = stripe_ramp({{0.2, {255, 255, 255}, 0}, {0.6, {255, 255, 255}}});
  for (const auto& [value, code] : {std::pair(0.2, 0), {0.3, 64}, {0.6, 255}})
    EXPECT_NEAR(middle_of(striped(value), unlit({.layers = {wash({0, 0, 0}), fading}})).g, code, 1);
  const Layer veil{.palette = {"", {{0, {255, 255, 255}, 0.4}}}};
  EXPECT_NEAR(middle_of(level(100), unlit({.layers = {veil}, .interior = {0, 0, 0}})).g, 102, 1);
}

TEST(Layers, AMaskShowsItsOwnLayerAsFarAsItIsBright) {
  Look look = masked_white();
  for (const auto& [value, code] : {std::pair(0.0, 0), {0.3, 102}, {0.6, 255}})
    EXPECT_NEAR(middle_of(striped(value), look).g, code, 1);
  EXPECT_EQ(middle_of(level(100), look).g, 255) << "a mask without its channel is left out";
  look.layers[1].mask[0].opacity = 0.6;
  EXPECT_NEAR(middle_of(striped(0), look).g, 102, 1);
  look.layers.push_back(wash({7, 8, 9}));
  EXPECT_EQ(middle_of(striped(0), look), (Rgba8{7, 8, 9, 1}));
}

TEST(Layers, WhatIsHiddenOrNotAloneIsNeitherDrawnNorComputed) {
  Look look = masked_white();
  Layer& upper = look.layers[1];
  EXPECT_EQ(channels_of(look).set, ChannelSet{Channel::Stripe});
  upper.mask[0].visibility = Visibility::Hidden;
  EXPECT_EQ(middle_of(striped(0), look).g, 255);
  EXPECT_TRUE(channels_of(look).set.empty());
  upper.mask[0].visibility = Visibility::Shown;
  upper.visibility = Visibility::Hidden;
  EXPECT_EQ(middle_of(striped(0.6), look).g, 0);
  EXPECT_TRUE(channels_of(look).set.empty());
  upper.mask[0].visibility = Visibility::Alone;
  EXPECT_NEAR(middle_of(striped(0.3), look).g, 102, 1);
  look.base() = wash({50, 60, 70}, BlendMode::Multiply, 0.2);
  look.base().visibility = Visibility::Alone;
  EXPECT_EQ(middle_of(striped(0.3), look), (Rgba8{50, 60, 70, 1}));
  EXPECT_TRUE(channels_of(look).set.empty());
}

TEST(Layers, EightCanEachHaveAMaskAndTheLastCounts) {
  Look look = masked_white();
  look.layers.insert(look.layers.begin(), 6, look.layers[1]);
  look.layers[6].mask = {wash({255, 255, 255})};
  EXPECT_NEAR(middle_of(striped(0.3), look).g, 102, 1);
}

TEST(Layers, MasksTakeTheChannelsThatNoLayerHasUntilThereAreNone) {
  Look look{.layers = {gauge(ColourSource::Stripe)}};
  for (int density = 6; density < 14; ++density) {
    ASSERT_TRUE(statistics_fit(look));
    ASSERT_EQ(channels_of(look).set.planes(), density - 5);
    Layer& layer = density == 6 ? look.base() : look.layers.emplace_back();
    layer.mask = {gauge(ColourSource::Stripe)};
    layer.mask[0].orbit.stripe_density = density;
  }
  EXPECT_FALSE(statistics_fit(look));
  EXPECT_EQ(channel_of(look, look.base().mask[0]), Channel::Layer8);
}

TEST(Layers, MasksHidingAndOpacitiesFadeOnTheWayToAnotherLook) {
  const Look masked = masked_white();
  Look whole = masked;
  whole.layers[1].mask.clear();
  Look hidden = whole;
  hidden.layers[1].visibility = Visibility::Hidden;
  Look clear = whole;
  clear.layers[1].palette.stops[0].opacity = 0;
  for (const Look& black : {masked, hidden, clear}) {
    EXPECT_NEAR(middle_of(striped(0), blend(black, whole, 0.4)).g, 102, 1);
    EXPECT_NEAR(middle_of(striped(0), blend(whole, black, 0.4)).g, 153, 1);
  }
  Look other = masked;
  other.layers[1].mask[0].source = ColourSource::Light;
  EXPECT_EQ(obstacle_to_blending(masked, other), "the mask of layer 2 has another source");
  other = masked;
  other.base().visibility = Visibility::Alone;
  EXPECT_EQ(obstacle_to_blending(masked, other), "a layer is shown alone");
}

TEST(Layers, OneLayerLooksTheSameAloneAndInAStack) {
  const Grid grid = Grid::whole_set({64, 48});
  Look stacked;
  stacked.layers.push_back(wash({255, 255, 255}, BlendMode::Multiply));
  EXPECT_LE(largest_difference(grid.paint(grid.shading(stacked)), grid.paint(grid.shading(Look()))), 1);
}

TEST(Layers, TheLaterMappingsFollowTheirCurves) {
  for (const double value : {0.3, 7.25, 1234.5}) {
    const std::array<std::pair<Mapping, double>, 4> curves = {
        {{Mapping::CubeRoot, std::cbrt(value)},
         {Mapping::FourthRoot, std::pow(value, 0.25)},
         {Mapping::LogLog, std::log1p(std::log1p(value))},
         {Mapping::Arctangent, std::atan(value)}}};
    for (const auto& [mapping, turn] : curves) {
      for (const ColourSource source : {ColourSource::EscapeValue, ColourSource::Trap}) {
        Layer layer = gauge(source);
        layer.mapping = mapping;
        EXPECT_TRUE(is_at_turn(holding(level(value), Channel::Trap, value), layer, turn)) << value;
      }
    }
  }
}

TEST(Layers, SourcesOfTheReliefReadItsGradient) {
  // The picture is 100 samples high, and the light comes from the upper left.
  const Grid grid = incline(0.003, 0.004);
  EXPECT_TRUE(is_at_turn(grid, gauge(ColourSource::Slope), 0.5));
  EXPECT_TRUE(is_at_turn(grid, gauge(ColourSource::Rise), 0.7 / std::numbers::sqrt2));
  EXPECT_TRUE(is_at_turn(incline(0, 0), gauge(ColourSource::Light), 0.5));
  EXPECT_TRUE(is_at_turn(incline(0.2, -0.3), gauge(ColourSource::Drop), 0.3));
  EXPECT_TRUE(is_at_turn(incline(1, 1), gauge(ColourSource::Direction), 0));
  EXPECT_TRUE(is_at_turn(incline(1, 0), gauge(ColourSource::Direction), 0.125));
  EXPECT_TRUE(is_at_turn(incline(0, 1), gauge(ColourSource::Direction), 0.875));
}

TEST(Layers, SourcesOfChannelsReadTheirPlanes) {
  using enum ColourSource;
  for (const ColourSource source : {Stripe, Triangle, Trap, Angle, AtomDomain})
    EXPECT_TRUE(is_at_turn(holding(level(100), channel_of(source), 0.3), gauge(source), 0.3));
  for (const ColourSource source : {InteriorPeriod, InteriorTrap, InteriorAtomDomain})
    EXPECT_TRUE(is_at_turn(holding(inside(), channel_of(source), 0.3), gauge(source), 0.3));
  const Grid far = holding(level(100), Channel::Distance, 24, -32);
  EXPECT_TRUE(is_at_turn(far, gauge(Distance), 0.4));
  EXPECT_TRUE(is_at_turn(far, gauge(Nearness), 2.5));
  const Grid cycle = holding(inside(), Channel::Multiplier, 0, -0.6);
  EXPECT_TRUE(is_at_turn(cycle, gauge(InteriorMultiplier), 0.6));
  EXPECT_TRUE(is_at_turn(cycle, gauge(InteriorAngle), 0.75));
  Layer count = gauge(Count);
  count.cycle_length = 10;
  EXPECT_TRUE(is_at_turn(holding(level(106.5), Channel::Count, -4), count, 0.3));
}

TEST(Layers, EachColoursOnlyItsOwnSideAndOnlyWhereItHasAValue) {
  constexpr Rgba8 kRed{200, 0, 0, 1};
  constexpr Rgba8 kBlue{0, 0, 200, 1};
  const Look look =
      unlit({.layers = {wash({200, 0, 0}), gauge(ColourSource::InteriorPeriod)}, .interior = kBlue});
  EXPECT_EQ(middle_of(holding(level(100), Channel::Period, 3), look), kRed);
  EXPECT_NE(middle_of(holding(inside(), Channel::Period, 3), look), kBlue);
  EXPECT_EQ(middle_of(holding(inside(), Channel::Period, 0), look), kBlue);
  EXPECT_EQ(middle_of(inside(), look), kBlue);
}

TEST(Layers, StepsRampsAndCeilingsShapeThePalette) {
  const auto stripe = [](double value) { return holding(level(100), Channel::Stripe, value); };
  Layer layer = gauge(ColourSource::Stripe);
  layer.steps = 4;
  EXPECT_TRUE(is_at_turn(stripe(0.49), layer, 0.25));
  layer = gauge(ColourSource::Stripe);
  layer.scale = 4;
  layer.shift = -1.2;
  EXPECT_TRUE(is_at_turn(stripe(0.1), layer, 0.2));
  layer.repeats = false;
  EXPECT_TRUE(is_at_turn(stripe(0.1), layer, 0));
  layer.least = 0.3;
  layer.ceiling = 0.6;
  EXPECT_TRUE(is_at_turn(stripe(0.1), layer, 0.3));
  EXPECT_TRUE(is_at_turn(stripe(0.5), layer, 0.6));
  layer.clear_above_ceiling = true;
  EXPECT_EQ(middle_of(stripe(0.5), unlit({.layers = {wash({9, 90, 200}), layer}})), (Rgba8{9, 90, 200, 1}));
}

TEST(Layers, AnOutlineHasOneWidthOnAnySlope) {
  Layer line = wash({0, 0, 0});
  line.mapping = Mapping::Linear;
  line.follows_contrast = false;
  line.steps = 2;
  line.outline = 3;
  for (const double slope : {0.01, 0.7}) {
    for (const double height : {200.0, 2000.0}) {
      const Grid grid =
          Grid::of({21, 1}, [&](int x, int) { return sample_with_value(150 + slope * (x - 9.7)); });
      double covered = 0;
      for (const Rgba8 pixel :
           grid.paint({unlit({.layers = {wash({255, 255, 255}), line}}), {{90, 200}}, 0, height}))
        covered += 1 - pixel.g / 255.0;
      EXPECT_NEAR(covered, height * 0.003, 0.02) << slope;
    }
  }
}

TEST(Layers, PatternsFinerThanTheSamplesFadeInsteadOfSparkling) {
  const Grid rough =
      Grid::of({16, 16}, [](int x, int y) { return sample_with_value(100 + (x * x * 7 + y * y * y) % 23); });
  for (const ColourSource source :
       {ColourSource::EscapeValue, ColourSource::Steepness, ColourSource::Direction}) {
    const auto spread = [&](bool softens) {
      Layer layer = layer_of(source, {"spectrum"});
      layer.cycle_length = 0.01;
      layer.follows_contrast = false;
      layer.softens = softens;
      const std::vector<Rgba8> pixels = rough.paint(rough.shading(unlit({.layers = {layer}})));
      double sum = 0;
      for (std::size_t i = 1; i < pixels.size(); ++i) sum += colour_distance(pixels[i], pixels[i - 1]);
      return sum;
    };
    EXPECT_LT(spread(true), spread(false) / 5) << source_names()[static_cast<std::size_t>(source)];
  }
}

TEST(Layers, ALookAsksOnlyForTheChannelsThatItShows) {
  Look look;
  EXPECT_TRUE(channels_of(look).set.empty());
  look.layers.push_back(gauge(ColourSource::Direction));
  look.layers.push_back(gauge(ColourSource::Stripe));
  EXPECT_EQ(channels_of(look).set, ChannelSet{Channel::Stripe});
  look.layers.back().opacity = 0;
  EXPECT_TRUE(channels_of(look).set.empty());
}

TEST(Lighting, EachSettingActsWhereItShould) {
  const auto seen = [](double step, const Lighting& lighting) {
    return middle_of(incline(step, step), single_colour({128, 128, 128}, {.lighting = lighting}));
  };
  constexpr double kFacing = 0.5;
  EXPECT_GT(seen(kFacing, {.gloss = 2}).g, seen(kFacing, {}).g + 5);
  EXPECT_EQ(seen(-kFacing, {.gloss = 2}), seen(-kFacing, {}));
  EXPECT_GT(seen(kFacing, {.shine = 1}).g, seen(kFacing, {}).g + 5);
  EXPECT_GT(seen(-kFacing, {.height = 0.3}).g, seen(-kFacing, {}).g + 5);
  EXPECT_EQ(seen(-kFacing, {.distance_shading = 0, .height = 0}).g, 128);
  EXPECT_LT(seen(5, {.line_width = 4, .slope_lighting = 0}).g, seen(5, {.slope_lighting = 0}).g - 5);

  const Lighting tinted{.shadow_tint = {220, 0, 0}};
  EXPECT_GT(seen(-3, tinted).r, seen(-3, {}).r + 10);
  EXPECT_EQ(seen(-3, tinted).b, seen(-3, {}).b);
  EXPECT_EQ(seen(0, tinted), (Rgba8{128, 128, 128, 1}));
}

}  // namespace
}  // namespace mandelscope
