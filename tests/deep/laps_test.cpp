#include <gtest/gtest.h>

#include "deep/reference/direct_iterator.hpp"
#include "deep/reference/reference.hpp"
#include "lap_places.hpp"
#include "modules.hpp"

namespace mandelscope {
namespace {

constexpr ReferenceOptions kEagerLaps{.max_bytes = 1 << 30, .least_lap_seconds = 0};
constexpr ReferenceOptions kNoLaps{.max_bytes = 1 << 30, .with_skips = false};

WideComplex wide_of(const OrbitPoint& point) {
  return {point.re, point.im, point.exponent};
}

ReferenceNeed need_beside(const Minibrot& minibrot, const WideComplex& own, double log2_own_radius) {
  const double log2_radius = log2_own_radius - minibrot.zoom.log2_abs();
  return {point_of(minibrot, own),
          {},
          log2_radius - 10,
          log2_radius,
          std::min<std::uint64_t>(1000 * minibrot.period, 1'000'000)};
}

// Gives the lengths of the laps.
std::vector<std::uint32_t> expect_the_plain_orbit(const ReferenceNeed& need) {
  ThreadPool pool(2);
  const Reference plain = build_reference(need, kNoLaps, pool, {});
  const Reference lapped = build_reference(need, kEagerLaps, pool, {});
  EXPECT_EQ(lapped.steps, plain.steps);
  EXPECT_NEAR(lapped.log2_end_derivative, plain.log2_end_derivative, 1e-5);
  std::size_t index = 0;
  double worst = kZeroExponent;
  for (const OrbitPoint& point : lapped.table.points) {
    const WideComplex expected = wide_of(plain.table.points.at(index));
    if (!expected.is_zero()) worst = std::max(worst, ((wide_of(point) - expected) / expected).log2_abs());
    index += 1 + (STARTS_LAP(point.link) ? lapped.table.shortest_skip(point).steps() : 0);
  }
  EXPECT_LT(worst, -48);
  EXPECT_EQ(index, plain.table.points.size());
  return lapped.table.lap_lengths;
}

TEST(Laps, GiveThePointsOfThePlainOrbit) {
  std::size_t most_lengths = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Minibrot minibrot = nested_minibrot(seed, static_cast<int>(seed % 3));
    const auto lengths = expect_the_plain_orbit(need_beside(minibrot, {-0.75, 0.02}, -20.0 - 9 * seed));
    EXPECT_TRUE(seed % 3 == 0 || !lengths.empty()) << "seed " << seed;
    most_lengths = std::max(most_lengths, lengths.size());
  }
  EXPECT_GE(most_lengths, 2U);
}

TEST(Laps, GiveThePointsOfThePlainOrbitInLongNumbers) {
  EXPECT_FALSE(expect_the_plain_orbit(need_beside(seeded_minibrot(0, -1500), {0.26, 0}, -40)).empty());
}

TEST(Laps, ServeBothOrbitsOfAJuliaSet) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    const Minibrot minibrot = nested_minibrot(seed, 1);
    const double log2_size = -minibrot.zoom.log2_abs() / 2;
    BigComplex centre(WideComplex(0.1, 0.07) * WideComplex::from_log2(log2_size), 100);
    const ReferenceNeed need{centre.to_decimal(log2_size - 60),
                             {point_of(minibrot, {-0.75, 0.02})},
                             log2_size - 50,
                             log2_size - 40,
                             1000 * minibrot.period};
    EXPECT_FALSE(expect_the_plain_orbit(need).empty());
    ThreadPool pool(1);
    const Reference reference = build_reference(need, kEagerLaps, pool, {});
    EXPECT_LT(reference.end - reference.start, reference.centre_steps / 4);
  }
}

TEST(Laps, AreNotTakenWhereTheySaveLittle) {
  ThreadPool pool(1);
  const ReferenceNeed need = need_beside(seeded_minibrot(0, -200), {-0.75, 0.05}, -30);
  EXPECT_GT(build_reference(need, kEagerLaps, pool, {}).table.longest_lap(), 0U);
  EXPECT_EQ(build_reference(need, {.max_bytes = 1 << 30}, pool, {}).table.longest_lap(), 0U);
}

TEST(Laps, LetAnOrbitBeLongerThanAnyTable) {
  ThreadPool pool(1);
  const Minibrot minibrot = nested_minibrot(2, 3);
  ReferenceNeed need = need_beside(minibrot, {-0.75, static_cast<double>(minibrot.period) * 3e-10}, -60);
  need.steps = 1'000'000'000'000;
  const Reference reference = build_reference(need, {.max_bytes = 1 << 27}, pool, {});
  EXPECT_GT(reference.steps, 1ULL << 33);
  EXPECT_FALSE(reference.is_cut);
}

// A sample at z from the cycle after that many steps, with c from the reference.
WideComplex stepped_from_cycle(const Reference& reference, const WideComplex& z, const WideComplex& c,
                               std::uint64_t steps) {
  BigComplex constant(reference.built_for.centre, 300);
  constant += c;
  BigComplex start(reference.cycle.point, 300);
  start += z;
  DirectIterator orbit(start, constant);
  for (; steps > 0; --steps) orbit.step();
  return difference(orbit.z(), {reference.cycle.point, 300});
}

WideComplex moved_by(const CycleSkip& skip, const WideComplex& from, const WideComplex& z,
                     const WideComplex& c) {
  const WideComplex x = (from + z).times_power_of_two(-skip.z_unit());
  const auto at_x = [&](const auto& terms) {
    WideComplex value;
    for (auto term = terms.rbegin(); term != terms.rend(); ++term)
      value = value * x + WideComplex(term->real(), term->imag());
    return value;
  };
  return at_x(skip.secant_terms(from)) * z +
         (at_x(skip.q) + at_x(skip.t) * c.times_power_of_two(-skip.c_unit())) *
             c.times_power_of_two(skip.q_exponent);
}

// The neck and the cusp, and the roots of a bulb of period 3 and of one on the bulb of period 2.
constexpr std::array<std::array<double, 2>, 4> kGates{
    {{-0.75, 0.002}, {0.25001, 0}, {-0.1235, 0.6495}, {-1.25, 0.001}}};

TEST(CycleSkips, MatchSingleStepsUpToTheirRadii) {
  ThreadPool pool(1);
  for (unsigned seed = 0; seed < kGates.size(); ++seed) {
    ReferenceNeed need =
        need_beside(seeded_minibrot(seed, -30), {kGates.at(seed)[0], kGates.at(seed)[1]}, -40);
    need.steps *= 10;
    const Reference reference = build_reference(need, {.max_bytes = 1 << 30}, pool, {});
    ASSERT_GE(reference.cycle.skips.size(), 8U) << "seed " << seed;
    for (const CycleSkip& skip : std::span(reference.cycle.skips).first(8)) {
      const WideComplex z = WideComplex(0.6, -0.8) * WideComplex::from_log2(skip.log2_z_radius);
      const WideComplex c = WideComplex(0.8, 0.6) * WideComplex::from_log2(skip.log2_c_radius);
      const WideComplex alone = stepped_from_cycle(reference, z, {}, skip.steps);
      EXPECT_LT(((moved_by(skip, {}, z, {}) - alone) / alone).log2_abs(), -26) << seed << ' ' << skip.steps;
      const WideComplex with_c = stepped_from_cycle(reference, z, c, skip.steps);

      EXPECT_LT((moved_by(skip, {}, z, c) - with_c).log2_abs(),
                std::max(alone.log2_abs() - 26, (with_c - alone).log2_abs() - 19));
      const WideComplex nudge = z.times_power_of_two(-20);
      const WideComplex apart = stepped_from_cycle(reference, z - nudge, {}, skip.steps) - alone;
      EXPECT_LT(((moved_by(skip, z, -nudge, {}) - apart) / apart).log2_abs(), -23);
    }
  }
}

TEST(CycleSkips, TellWhichSideOfTheCardioidAPointIsOn) {
  ThreadPool pool(1);
  const Minibrot minibrot = seeded_minibrot(0, -60);
  const auto own_point = [](double radius, double angle) {
    const std::complex<double> half = std::polar(radius, angle) / 2.0;
    const std::complex<double> c = half - half * half;
    return WideComplex(c.real(), c.imag());
  };
  ReferenceNeed need = need_beside(minibrot, own_point(1, 2.4), -50);
  const Reference reference = build_reference(need, {.max_bytes = 1 << 30}, pool, {});
  for (const double gap : {1e-9, 1e-11}) {
    for (const double along : {-10 * gap, 0.0, 10 * gap}) {
      const auto attracts = [&](double radius) {
        return attracts_at(reference.cycle.attraction,
                           difference(BigComplex(point_of(minibrot, own_point(radius, 2.4 + along)), 400),
                                      BigComplex(need.centre, 400)));
      };
      EXPECT_TRUE(attracts(1 - gap)) << gap << ' ' << along;
      EXPECT_FALSE(attracts(1 + gap)) << gap << ' ' << along;
    }
  }
}

}  // namespace
}  // namespace mandelscope
