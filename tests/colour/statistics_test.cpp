#include <gtest/gtest.h>

#include "colour/grids.hpp"

namespace mandelscope {
namespace {

constexpr int kSampleCount = 200'000;

// The values base, base + 1/128, base + 2/128 and so on.
Grid ramp(double base) {
  return Grid::of({kSampleCount, 1}, [&](int x, int) { return sample_with_value(base + x / 128.0); });
}

TEST(Statistics, MatchTheClosedFormsAtAnyCount) {
  for (const double base : {-2.0, 1e9, 999e9}) {
    Grid grid = ramp(base);
    grid.samples.insert(grid.samples.end(),
                        {Sample(), Sample::make(SampleKind::Stopped, 7), Sample::make(SampleKind::Interior)});
    const Statistics statistics = grid.statistics();
    const double span = (kSampleCount - 1) / 128.0;
    EXPECT_EQ(statistics.escaped, kSampleCount);
    EXPECT_EQ(statistics.stopped, 1);
    EXPECT_EQ(statistics.min, base);
    EXPECT_EQ(statistics.max, base + span);
    EXPECT_NEAR(statistics.mean, base + span / 2, 1e-3);
    EXPECT_NEAR(statistics.variance, (1.0 * kSampleCount * kSampleCount - 1) / 12 / (128 * 128), 1e-3);
    for (const double share : {0.0, 0.01, 0.5, 0.99, 1.0}) {
      EXPECT_NEAR(statistics.quantile(share), base + share * span, 0.05);
      EXPECT_NEAR(statistics.share_below(base + share * span), share, 1e-4);
    }
    EXPECT_EQ(grid.statistics(3).variance, statistics.variance);
  }
}

TEST(Statistics, OfNothingAndOfOneValueGiveAUsableContrast) {
  for (const Grid& grid : {Grid{}, Grid{{1, 1}, {sample_with_value(42)}}}) {
    const Statistics statistics = grid.statistics();
    const Contrast contrast = contrast_for({}, statistics);
    EXPECT_EQ(statistics.quantile(0.5), statistics.mean);
    EXPECT_EQ(contrast.range.low, statistics.min);
    EXPECT_GT(contrast.range.high, contrast.range.low);
    EXPECT_GT(contrast.range.knee, 0);
  }
}

TEST(Contrast, IgnoresAFewOutliers) {
  Grid grid = ramp(1000);
  const ContrastRange clean = contrast_for({}, grid.statistics()).range;
  for (int x = 0; x < 20; ++x) grid.at(x * 9000, 0) = sample_with_value(x == 0 ? 3 : 1e10);
  const ContrastRange spoiled = contrast_for({}, grid.statistics()).range;
  EXPECT_NEAR(spoiled.low, clean.low, 0.02 * span_of(clean));
  EXPECT_NEAR(spoiled.high, clean.high, 0.02 * span_of(clean));
}

TEST(Contrast, BendsMoreTheMoreValuesCrowdAtTheBottom) {
  const Grid skewed = Grid::of({1000, 1}, [](int x, int) { return sample_with_value(1000.0 / (x + 1)); });
  EXPECT_LT(contrast_for({}, skewed.statistics()).range.knee, 0.1);
  EXPECT_GT(contrast_for({}, ramp(0).statistics()).range.knee, 1);
}

TEST(Contrast, MovesInSmallStepsAsANewPlateauComesIntoView) {
  double last = 100;
  for (int covered = 0; covered < 400; ++covered) {
    const Grid grid =
        Grid::of({10'000, 1}, [&](int x, int) { return sample_with_value(x < covered ? 1000 : x / 100.0); });
    const double span = span_of(contrast_for({}, grid.statistics()).range);
    ASSERT_LT(span / last, 1.1) << covered;
    last = span;
  }
  EXPECT_GT(last, 900);
}

TEST(Contrast, ALockedLookKeepsItsRange) {
  const Look look{.contrast = ContrastMode::Locked, .range = {200, 300, 0.5}};
  const Contrast contrast = contrast_for(look, ramp(0).statistics());
  EXPECT_EQ(contrast.range, look.range);
  EXPECT_NEAR(contrast.quantiles.front(), 200, 0.01);
  EXPECT_NEAR(contrast.quantiles.back(), 300, 0.01);
}

TEST(Contrast, BlendsWidthsByEqualFactors) {
  const Contrast from{{1e9, 1e9 + 10, 0.01}};
  const Contrast to{{2e9, 2e9 + 1000, 1}};
  EXPECT_EQ(blend(from, to, 0), from);
  EXPECT_EQ(blend(from, to, 1), to);
  EXPECT_NEAR(span_of(blend(from, to, 0.5).range), 100, 1e-3);
  EXPECT_NEAR(blend(from, to, 0.5).range.knee, 0.1, 1e-9);
  EXPECT_EQ(blend(from, from, 0.3), from);
}

}  // namespace
}  // namespace mandelscope
