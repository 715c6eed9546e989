#include "deep/find/spiral.hpp"

#include <gtest/gtest.h>

#include "deep/find/minibrot.hpp"
#include "deep/reference/direct_iterator.hpp"
#include "modules.hpp"

namespace mandelscope {
namespace {

std::optional<Spiral> spiral_near(const Fractal& fractal, const char* re, const char* im, double radius) {
  return find_spiral(fractal, {Decimal::parse(re), Decimal::parse(im)}, glm::dmat2(1.0), std::log2(radius),
                     10'000, {});
}

// log2 |z[first + length] - z[first]|.
double log2_gap(const DecimalComplex& point, std::uint64_t first, std::uint64_t length) {
  DirectIterator orbit({WideComplex(), 1000}, {point, 1000});
  for (std::uint64_t step = 0; step < first; ++step) orbit.step();
  const BigComplex mark = orbit.z();
  for (std::uint64_t step = 0; step < length; ++step) orbit.step();
  return difference(orbit.z(), mark).log2_abs();
}

TEST(Spiral, FindsTheKnownOnesWithTheirLeastPeriods) {
  const Spiral tip = spiral_near({}, "-1.99", "0.001", 0.03).value();
  EXPECT_EQ(std::pair(tip.preperiod, tip.period), (std::pair<std::uint64_t, std::uint64_t>(2, 1)));
  EXPECT_EQ(tip.centre.re.to_double(), -2);

  const Spiral seahorse = spiral_near({}, "-0.7757", "0.1365", 4e-4).value();
  EXPECT_EQ(std::pair(seahorse.preperiod, seahorse.period), (std::pair<std::uint64_t, std::uint64_t>(24, 1)));
  EXPECT_LT(log2_gap(seahorse.centre, 24, 1), -300);
  EXPECT_GT(log2_gap(seahorse.centre, 23, 1), -10);
}

TEST(Spiral, PassesOverTheNucleusOfADeepMinibrot) {
  const Minibrot minibrot =
      find_minibrot({Decimal::parse("1e-25"), Decimal::parse("1")}, -85, 1000, {}).value();
  const double log2_radius = 1 - minibrot.zoom.log2_abs();
  const Spiral spiral = find_spiral({}, minibrot.nucleus, glm::dmat2(1.0), log2_radius, 100'000, {}).value();
  EXPECT_EQ(spiral.period % minibrot.period, 0);
  EXPECT_GT(spiral.preperiod, minibrot.period);
  EXPECT_LT(log2_gap(spiral.centre, spiral.preperiod, spiral.period), -300);
}

TEST(Spiral, InAJuliaSetIsTheRepellingFixedPoint) {
  const Fractal basilica{.julia = DecimalComplex{Decimal::parse("-1"), {}}};
  const Spiral found = spiral_near(basilica, "-0.61", "0.01", 0.05).value();
  EXPECT_EQ(found.preperiod, 0);
  EXPECT_DOUBLE_EQ(found.centre.re.to_double(), (1 - std::sqrt(5)) / 2);
}

TEST(Spiral, ThereIsNoneInsideTheSet) {
  EXPECT_FALSE(spiral_near({}, "0.001", "0", 0.01));
}

}  // namespace
}  // namespace mandelscope
