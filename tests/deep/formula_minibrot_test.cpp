#include "deep/find/formula_minibrot.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "base/error.hpp"
#include "formula/catalogue/classics.hpp"
#include "formula/catalogue/situation.hpp"
#include "formula/syntax/orbit.hpp"
#include "modules.hpp"
#include "numeric/big_float.hpp"
#include "numeric/decimal_arithmetic.hpp"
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

// From a point to the minibrot near it, and from beside each to a deeper one, until one is smaller than
// 2^-40.
std::vector<Minibrot> dive_from(const Fractal& fractal, std::complex<double> start) {
  const auto first = find_minibrot(fractal, DecimalComplex::from(start), glm::dmat2(1.0), -6, 600, {});
  if (!first) return {};
  std::vector<Minibrot> found{*first};
  for (int turn = 0; found.back().zoom.log2_abs() < 40; ++turn) {
    if (turn == 40) return {};
    const double log2_size = -found.back().zoom.log2_abs();
    const WideComplex aside(60 * std::cos(turn + 0.4), 60 * std::sin(turn + 0.4));
    const auto next = find_minibrot(
        fractal, moved(found.back().nucleus, aside * WideComplex::from_log2(log2_size), log2_size - 30),
        glm::dmat2(1.0), log2_size + 2, 600, {});
    if (next && next->zoom.log2_abs() > -log2_size + 1) found.push_back(*next);
  }
  return found;
}

// Each is z^d + c in other coordinates, or a step ahead of it.
TEST(TypedMinibrot, IsThatOfTheSameLinesHoweverTheOrbitStarts) {
  for (const auto& [lines, text] : std::initializer_list<std::pair<const char*, const char*>>{
           {"mandelbrot", "z = 1 : z = z*z - 2*z + 2 + pixel, |z| < 99"},
           {"mandelbrot", "z = pixel : z = (z - pixel)^2 + 2*pixel, |z - pixel| < 99"},
           {"mandelbrot", "z = pixel + 1 : z = z*z - 2*z + 2 + pixel, |z - 1| < 99"},
           {"cubic", "z = pixel + 1 : z = (z - 1)^3 + 1 + pixel, |z - 1| < 99"},
           {"tricorn", "z = 1 : z = sqr(conj(z - 1)) + 1 + pixel, |z - 1| < 99"}}) {
    SCOPED_TRACE(text);
    const Fractal typed{.formula = formula_from(text)};
    const Fractal plain{.formula = lines_from(lines)};
    ASSERT_FALSE(recurrence_of(typed)->is_lines);
    const std::vector<Minibrot> dive =
        dive_from(plain, lines == std::string_view("cubic") ? std::complex(0.3, 1.25) : -1.9);
    ASSERT_FALSE(dive.empty());
    for (const Minibrot& each : dive) {
      const double log2_size = -each.zoom.log2_abs();
      const auto found =
          find_minibrot(typed, moved(each.nucleus, WideComplex::from_log2(log2_size), 2 * log2_size),
                        glm::dmat2(1.0), log2_size + 1, 600, {});
      ASSERT_TRUE(found);
      EXPECT_EQ(found->period, each.period);
      EXPECT_LT(difference(found->nucleus, each.nucleus).log2_abs(), log2_size - 30);
      EXPECT_NEAR(found->zoom.log2_abs(), each.zoom.log2_abs(), 0.1);
    }
  }
}

TEST(TypedMinibrot, OfEachClassicHasAnInteriorOfItsSize) {
  for (const auto& [text, re, im] : std::initializer_list<std::tuple<const char*, double, double>>{
           {"nova", -0.54, -0.11},
           {"lambda", 3.9, 0.01},
           {"magnet", 2.54, 0.65},
           {"c sin z", 2.53, -0.19},
           {"z = pixel : z = pixel*sin(z), |z| < 4096", 2.53, -0.19},
           {"halley(z^3 - 1) + c", -0.49, 0.54}}) {
    SCOPED_TRACE(text);
    const Fractal fractal{.formula = formula_from(text)};
    const std::vector<Minibrot> dive = dive_from(fractal, {re, im});
    ASSERT_FALSE(dive.empty());
    const Minibrot* const found = &dive.back();

    // How many of eight points at that distance, in sizes of the minibrot, last for many periods.
    const auto lasting_at = [&](double distance) {
      int count = 0;
      for (int index = 0; index < 8; ++index) {
        BigComplex point(found->nucleus, 64 + 2 * std::lround(found->zoom.log2_abs()));
        point += WideComplex(distance * std::cos(index + 0.5), distance * std::sin(index + 0.5)) *
                 WideComplex::from_log2(-found->zoom.log2_abs());
        syntax::Orbit orbit(fractal.formula.typed()->tree(), situation_of(fractal), point);
        while (orbit.passes() < 16 * found->period && orbit.pass()) continue;
        count += orbit.passes() == 16 * found->period ? 1 : 0;
      }
      return count;
    };
    EXPECT_EQ(lasting_at(0.2), 8);
    EXPECT_EQ(lasting_at(3), 0);
  }
}

TEST(TypedMinibrot, IsRefusedWhereThereCanBeNone) {
  for (const char* text : {"newton", "z^2 + c - z_{n-1}/2"})
    EXPECT_THROW(find_minibrot({.formula = formula_from(text)}, {}, glm::dmat2(1.0), -4, 100, {}), InputError)
        << text;
}

}  // namespace
}  // namespace mandelscope
