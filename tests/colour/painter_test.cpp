#include <gtest/gtest.h>

#include "colour/grids.hpp"
#include "colour/palettes/palettes.hpp"

namespace mandelscope {
namespace {

constexpr std::array kMappings = {Mapping::Linear, Mapping::SquareRoot, Mapping::Log, Mapping::Histogram};

TEST(Painter, MappingsPutValuesWhereTheirCurvesSay) {
  for (const double value : {7.25, 1234.5, 1e9 + 3.5}) {
    const std::array<double, 3> curves = {value, std::sqrt(value), std::log(value)};
    for (std::size_t index = 0; index < curves.size(); ++index) {
      const Look look = unlit({.layers = {{.mapping = kMappings[index], .cycle_length = 3}},
                               .contrast = ContrastMode::Off,
                               .offset = 0.1,
                               .animation = 0.25});
      // With contrast off, the picture's own range must not matter.
      const Shading shading{look, {{value - 2, value + 50}}, 1, 720, 2};
      EXPECT_LE(colour_distance(level(value).paint(shading)[0], colour_at({}, curves[index] / 3 + 0.6)), 1);
    }
  }
}

TEST(Painter, ThePaletteTurnsItsCyclesAcrossTheRange) {
  for (const Mapping mapping : {Mapping::Linear, Mapping::SquareRoot, Mapping::Log}) {
    const Shading shading{unlit({.layers = {{.mapping = mapping, .cycles = 2.5}}, .offset = 0.2}),
                          {{5e11, 5e11 + 40}}};
    EXPECT_LE(colour_distance(level(5e11).paint(shading)[0], colour_at({}, 0.2)), 1);
    EXPECT_LE(colour_distance(level(5e11 + 40).paint(shading)[0], colour_at({}, 0.7)), 1);
  }
}

TEST(Painter, TheHistogramMappingGivesEqualSharesEqualStretches) {
  const Grid grid = Grid::of({1000, 1}, [](int x, int) { return sample_with_value(std::exp(x / 100.0)); });
  const std::vector<Rgba8> pixels =
      grid.paint(grid.shading(unlit({.layers = {{.mapping = Mapping::Histogram, .cycles = 1}}})));
  for (const int x : {250, 500, 750})
    EXPECT_LE(colour_distance(pixels[x], colour_at({}, x / 1000.0)), 4) << x;
}

TEST(Painter, APictureLooksTheSameAtAnyIterationCount) {
  for (const Mapping mapping : kMappings) {
    const Grid shallow = Grid::whole_set({64, 48});
    for (const std::uint64_t extra : {1'000'000'000ULL, (1ULL << 32) - 20}) {
      const Grid deep = Grid::whole_set({64, 48}, extra);
      EXPECT_LE(largest_difference(deep.paint(deep.shading({.layers = {{.mapping = mapping}}})),
                                   shallow.paint(shallow.shading({.layers = {{.mapping = mapping}}}))),
                1);
    }
  }
}

TEST(Painter, TilesWithAMarginEqualTheWholeOnAnyNumberOfThreads) {
  Grid whole = Grid::whole_set({530, 70});
  const Shading shading = whole.shading();
  const std::vector<Rgba8> expected = whole.paint(shading);
  EXPECT_EQ(whole.paint(shading, 0, 0, 3), expected);

  const Region region{203, 11, 291, 41};
  const std::vector<Rgba8> tile = Grid::of(region.size(), [&](int x, int y) {
                                    return whole.at(region.x + x, region.y + y);
                                  }).paint(shading, region.x, region.y);
  for (int y = 1; y < region.height - 1; ++y) {
    for (int x = 1; x < region.width - 1; ++x) {
      ASSERT_EQ(tile[y * region.width + x], expected[(region.y + y) * whole.size.width + region.x + x]);
    }
  }
}

TEST(Painter, UnfinishedSamplesAreInterpolatedFromTheFinestLattice) {
  const Grid grid = Grid::of({289, 33}, [](int x, int y) { return sample_with_value(5000 + x + 2 * y); });
  const Shading shading{{.layers = {{.mapping = Mapping::Linear, .cycles = 1}}}, {{0, 10'000}}};
  const std::vector<Rgba8> sharp = grid.paint(shading);
  for (const int stride : {2, 4, 8, 16}) {
    const std::vector<Rgba8> coarse = grid.thinned(stride, Region::whole(grid.size)).paint(shading);
    for (int i = 0; i < std::ssize(coarse); ++i) {
      const bool computed = i % 289 % stride == 0 && i / 289 % stride == 0;
      ASSERT_EQ(coarse[i].a, computed ? 1 : stride) << i;
      ASSERT_LE(colour_distance(coarse[i], sharp[i]), 2) << i;
    }
  }
}

TEST(Painter, NoLineShowsWhereAFinerLatticeEnds) {
  // Steep enough for the relief to show a slope that is lost.
  const Grid grid =
      Grid::of({65, 65}, [](int x, int y) { return sample_with_value(5000 + 20 * x + 10 * y); });
  const Shading shading{{.layers = {{.mapping = Mapping::Linear, .cycles = 1}}}, {{0, 100'000}}};
  const std::vector<Rgba8> sharp = grid.paint(shading);
  for (const int stride : {2, 4}) {
    for (const Region coarse : {Region{0, 32, 65, 33}, Region{32, 0, 33, 65}}) {
      const std::vector<Rgba8> mixed = grid.thinned(stride, coarse).paint(shading);
      for (std::size_t i = 0; i < mixed.size(); ++i) ASSERT_LE(colour_distance(mixed[i], sharp[i]), 2) << i;
    }
  }
}

TEST(Painter, AStoppedSampleIsInteriorOnlyFromTheLimitOn) {
  constexpr std::uint64_t kCount = (1ULL << 32) + 5;
  const Grid grid = Grid::of({3, 2}, [](int, int) { return Sample::make(SampleKind::Stopped, kCount); });
  const Look look{.interior = {200, 3, 77}};
  EXPECT_EQ(grid.paint({look, {}, kCount}), std::vector<Rgba8>(6, {200, 3, 77, 1}));
  EXPECT_EQ(grid.paint({look, {}, 6}), std::vector<Rgba8>(6, {200, 3, 77, 1}));
  EXPECT_EQ(grid.paint({look, {}, kCount + 1}), std::vector<Rgba8>(6, {0, 0, 0, 0}));
}

TEST(Painter, LayersAverageInLinearLightUntilCleared) {
  const Grid grid = level(5, {1, 1});
  ThreadPool pool(1);
  HostPainter painter(grid.size, pool);
  painter.add(grid.samples, {unlit(single_colour({255, 255, 255}))});
  painter.add(grid.samples, {unlit(single_colour({0, 0, 255}))});
  painter.add(std::vector<Sample>(1), {});
  std::vector<LinearRgb> light(1);
  painter.read_linear(light);
  EXPECT_NEAR(light[0].r, 0.5, 1e-4);
  EXPECT_NEAR(light[0].b, 1, 1e-4);
  painter.clear();
  painter.read_linear(light);
  EXPECT_EQ(light[0], LinearRgb());
}

TEST(Painter, DitherKeepsExactColoursFlatAndShowsThoseBetween) {
  const Grid grid = level(5, {32, 32});
  for (int code = 0; code < 256; ++code) {
    const auto grey = static_cast<std::uint8_t>(code);
    ASSERT_EQ(grid.paint({unlit(single_colour({grey, grey, grey}))}),
              std::vector<Rgba8>(1024, {grey, grey, grey, 1}));
  }
  ThreadPool pool(1);
  HostPainter painter(grid.size, pool);
  for (const std::uint8_t red : {100, 100, 100, 101})
    painter.add(grid.samples, {unlit(single_colour({red}))});
  std::vector<Rgba8> pixels(1024);
  painter.read(pixels, 0, 0);
  EXPECT_NEAR(std::count(pixels.begin(), pixels.end(), Rgba8{101, 0, 0, 1}) / 1024.0, 0.25, 0.03);
}

TEST(Painter, SlopesFacingTheLightAreBrighter) {
  const auto brightness = [](double light_degrees) {
    const Grid rising_downwards =
        Grid::of({3, 3}, [](int, int y) { return sample_with_value(100 + 0.2 * y); });
    Look look =
        single_colour({128, 128, 128}, {.lighting = {.distance_shading = 0, .light_degrees = light_degrees}});
    return rising_downwards.paint({look, {{90, 200}}})[4].g;
  };
  EXPECT_GT(brightness(90), brightness(0) + 5);
  EXPECT_EQ(brightness(180), brightness(0));
  EXPECT_LT(brightness(270), brightness(0) - 5);
}

TEST(Painter, DistanceShadingDarkensWhereValuesClimbFast) {
  const auto brightness = [](double step) {
    const Grid ramp = Grid::of({3, 3}, [&](int x, int) { return sample_with_value(100 + step * (x - 1)); });
    return ramp.paint({single_colour({128, 128, 128}, {.lighting = {.slope_lighting = 0}}), {{90, 200}}})[4]
        .g;
  };
  EXPECT_EQ(brightness(0), 128);
  EXPECT_LT(brightness(30), 100);
}

TEST(Painter, ReliefIsTheSameAtAnyPictureSize) {
  const auto middle = [](int height) {
    const Grid ramp =
        Grid::of({3, 3}, [&](int x, int y) { return sample_with_value(100 + (x + y - 2) * 200.0 / height); });
    return ramp.paint({single_colour({128, 128, 128}), {{90, 200}}, 0, static_cast<double>(height)})[4];
  };
  EXPECT_GT(middle(360).g, 133);
  EXPECT_LE(colour_distance(middle(360), middle(18'000)), 2);
}

TEST(Painter, EveryLookGivesRealColoursAtTheExtremes) {
  const Grid grid = Grid::of({4, 4}, [](int x, int y) {
    return x == y ? Sample::make(SampleKind::Interior) : sample_with_value((x + y) % 2 == 0 ? -3 : 1e12);
  });
  ThreadPool pool(1);
  for (const Mapping mapping : kMappings) {
    for (const ContrastRange range : {ContrastRange{5, 5}, {9, 2}, {-1e300, 1e300}, {1e12, 1e12 + 1}}) {
      for (const ContrastMode mode : {ContrastMode::Locked, ContrastMode::Off}) {
        const Look look = single_colour(
            {255, 255, 255}, {{{.mapping = mapping, .cycles = 1e30, .cycle_length = 0}}, mode, range, -1e30});
        HostPainter painter(grid.size, pool);
        painter.add(grid.samples, grid.shading(look));
        std::vector<LinearRgb> light(16);
        painter.read_linear(light);
        for (const LinearRgb& pixel : light) ASSERT_GT(pixel.g, 0);
      }
    }
  }
}

}  // namespace
}  // namespace mandelscope
