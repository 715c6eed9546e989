#include "deep/find/formula_minibrot.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "modules.hpp"
#include "numeric/big_float.hpp"
#include "plain_step.hpp"

namespace mandelscope {
namespace {

constexpr int kPlainLimit = 300;

struct PlainOrbit {
  int steps = 0;  // kPlainLimit if it does not escape
  double nearest_to_zero = HUGE_VAL;
  double last = 0;
};

PlainOrbit plain_orbit(const graph::Lines& formula, std::complex<double> c, int limit = kPlainLimit) {
  PlainOrbit orbit;
  for (std::complex<double> z; orbit.steps < limit && orbit.last < 10; ++orbit.steps) {
    z = plain_step(formula.line_of_step(orbit.steps), z) + c;
    orbit.last = std::sqrt(z.real() * z.real() + z.imag() * z.imag());
    orbit.nearest_to_zero = std::min(orbit.nearest_to_zero, orbit.last);
  }
  return orbit;
}

std::optional<Minibrot> minibrot_near(const graph::Lines& formula, std::complex<double> near,
                                      double log2_radius) {
  const DecimalComplex point = BigComplex(WideComplex(near.real(), near.imag()), 64).to_decimal(-60);
  return find_minibrot({.formula = formula}, point, glm::dmat2(1.0), log2_radius, kPlainLimit, {});
}

// On the real axis these lines are all z^2 + c, whose cycle may end in the middle of a turn.
TEST(FormulaMinibrot, OnAHybridsNeedleHasTheSizeOfTheMandelbrotSets) {
  for (const char* text : {"sqr add | absx absy sqr add", "sqr add | negy sqr add | absx sqr add"}) {
    const graph::Lines hybrid = lines_from(text);
    for (const auto& [re, log2_radius] : {std::pair(-1.6254, -7.2), {-1.7548, -6.0}, {-1.86078, -10.0}}) {
      SCOPED_TRACE(testing::Message() << text << " at " << re);
      const auto plain = minibrot_near({}, re, log2_radius);
      // Close, since the hybrid has other minibrots beside the axis.
      const auto found = minibrot_near(hybrid, {re, -std::exp2(log2_radius - 7)}, log2_radius);
      ASSERT_TRUE(plain && found);
      EXPECT_EQ(found->period, std::lcm(plain->period, hybrid.lines().size()));
      EXPECT_NEAR(found->nucleus.re.to_double(), plain->nucleus.re.to_double(), 1e-12);
      EXPECT_NEAR(found->zoom.log2_abs(), plain->zoom.log2_abs(), 1);
    }
  }
}

// A fold can keep every orbit of a region away from zero, and such a region has no minibrot.
TEST(FormulaMinibrot, IsFoundInEachFoldedViewWhoseOrbitsComeNearZero) {
  // In seeded views with a nucleus, some of that many orbits came this near. In those without, nearly all
  // stayed beyond 0.07.
  constexpr int kProbes = 150;
  constexpr double kNear = 0.04;
  constexpr unsigned kViews = 10;
  for (const char* name : {"burning-ship", "celtic", "buffalo"}) {
    const graph::Lines formula = lines_from(name);
    unsigned promising = 0;
    for (unsigned seed = 0; seed < kViews; ++seed) {
      SCOPED_TRACE(testing::Message() << name << ", seed " << seed);
      std::mt19937 random(seed);
      std::complex<double> centre = -0.5;
      int log2_radius = 1;
      const auto any_point = [&] {
        const double angle = static_cast<double>(random() % 6283) / 1000;
        return centre + std::polar(std::ldexp(std::sqrt(random() % 1000 / 1000.0), log2_radius), angle);
      };
      // Towards the orbits that are slowest to escape.
      for (; log2_radius > -8 - 4 * static_cast<int>(seed % 4); log2_radius -= 2) {
        std::pair slowest{0, centre};
        for (int tries = 0; tries < 16; ++tries) {
          const std::complex<double> point = any_point();
          const int steps = plain_orbit(formula, point).steps;
          if (steps < kPlainLimit && steps > slowest.first) slowest = {steps, point};
        }
        centre = slowest.second;
      }
      double nearest = HUGE_VAL;
      for (int probe = 0; probe < kProbes; ++probe)
        nearest = std::min(nearest, plain_orbit(formula, any_point()).nearest_to_zero);
      if (nearest > kNear) continue;
      ++promising;
      const auto found = minibrot_near(formula, centre, log2_radius);
      ASSERT_TRUE(found);
      const std::complex nucleus(found->nucleus.re.to_double(), found->nucleus.im.to_double());
      EXPECT_LT(std::abs(nucleus - centre), std::ldexp(16, log2_radius));
      EXPECT_LT(plain_orbit(formula, nucleus, static_cast<int>(found->period)).last, 1e-4);
    }
    EXPECT_GE(promising, kViews / 3) << name;
  }
}

}  // namespace
}  // namespace mandelscope
