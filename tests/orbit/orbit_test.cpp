#include <gtest/gtest.h>

#include <random>

#include "orbit/direct_iterator.hpp"
#include "orbit/fixed_iterator.hpp"
#include "orbit/minibrot.hpp"
#include "orbit/reference.hpp"

namespace mandelscope {
namespace {

DecimalComplex point(const char* re, const char* im) {
  return {Decimal::parse(re), Decimal::parse(im)};
}

TEST(FixedIterator, FollowsMpfrAtEverySize) {
  ThreadPool pool(2);
  for (const long bits : {400L, 3000L, 40'000L}) {
    const BigComplex c(point("-0.7436438870371587", "0.1318259042053119"), bits);
    FixedIterator fixed(c, c, bits, pool);
    DirectIterator direct(c, c);
    for (int step = 0; step < 200; ++step) {
      fixed.step(step % 2 == 0 ? bits : bits / 2);
      direct.step();
      ASSERT_LT((fixed.value() - direct.z().to_wide()).log2_abs(), -50) << bits << " bits, step " << step;
    }
  }
}

TEST(Orbit, EndsForTheRightReason) {
  ThreadPool pool(1);
  const auto trace = [&](const DecimalComplex& c) { return trace_orbit({c, {}, -20, -100, 5000}, pool, {}); };
  const Orbit periodic = trace(point("-1.7548776662", "0"));
  EXPECT_EQ(periodic.end, OrbitEnd::Period);
  EXPECT_EQ(periodic.points.size(), 4U);
  EXPECT_EQ(trace(point("0.5", "0.5")).end, OrbitEnd::Escaped);
  EXPECT_EQ(trace(point("-1.1", "0.1")).end, OrbitEnd::Attracted);
  EXPECT_EQ(trace(point("0.25", "0")).end, OrbitEnd::Cut);
}

TEST(Orbit, CanBeCancelled) {
  ThreadPool pool(1);
  std::stop_source stop;
  const Progress progress{stop.get_token(), [&](auto, auto) { stop.request_stop(); }};
  EXPECT_THROW(trace_orbit({point("0.25", "0"), {}, -200, -300, 1'000'000'000}, pool, progress), Cancelled);
}

TEST(Reference, IsRefusedPastTheLimitOnMemory) {
  ThreadPool pool(1);
  const ReferenceNeed need{point("0.25", "0"), {}, -110, -100, 1'000'000};
  EXPECT_THROW(build_reference(need, 10'000, true, pool, {}), InputError);
}

TEST(SkipTable, EverySkipItOffersMatchesSingleSteps) {
  ThreadPool pool(2);
  const ReferenceNeed need{
      point("-0.743643887037158704752191506114774", "0.131825904205311970493132056385139"),
      {},
      -100,
      -92,
      100'000};
  const Reference reference = build_reference(need, 1'000'000, true, pool, {});
  std::mt19937 random(1);
  std::uint32_t longest = 0;
  for (int attempt = 0; attempt < 2000; ++attempt) {
    const std::uint32_t position =
        attempt < 50 ? 1 : 1 + SKIP_LEAF_STEPS * (random() % (reference.points.size() / SKIP_LEAF_STEPS));
    const WideComplex z(1, 0.5, -10 - static_cast<int>(random() % 80));
    const WideComplex c(-0.7, 1, z.exponent - 20);
    const Skip* skip = reference.skips.find(position, z.log2_abs(), c.log2_abs(), 100'000);
    if (skip == nullptr) continue;
    WideComplex stepped = z;
    for (std::uint32_t step = 0; step < skip->steps; ++step) {
      stepped = stepped * (reference.points.at(position + step).times_power_of_two(1) + stepped) + c;
    }
    const WideComplex skipped = skip->a * (z + skip->q * z * z) + skip->b * c;
    ASSERT_LT((skipped - stepped).log2_abs() - stepped.log2_abs(), -18) << "from " << position;
    longest = std::max(longest, skip->steps);
  }
  EXPECT_GE(longest, 512U);
}

TEST(Minibrot, FindsTheCopyOfPeriodThree) {
  const Minibrot found = find_minibrot(point("-1.76", "0.002"), -6, 1000, {}).value_or(Minibrot{});
  EXPECT_EQ(found.period, 3U);
  EXPECT_NEAR(found.nucleus.re.to_double(), -1.7548776662466927, 1e-14);
  EXPECT_NEAR(found.nucleus.im.to_double(), 0, 1e-14);
  EXPECT_NEAR(found.zoom.to_double(), 52.5, 1);
}

TEST(Minibrot, PlacesADeepNucleusWithinItsOwnSize) {
  const Minibrot found = find_minibrot(point("0", "1"), -700, 100'000, {}).value_or(Minibrot{});
  ASSERT_GT(found.period, 500U);
  const double log2_size = -found.zoom.log2_abs();
  EXPECT_NEAR(log2_size, -1400, 20);
  const BigComplex c(found.nucleus, 2000);
  EXPECT_LT(difference(c, {point("0", "1"), 2000}).log2_abs(), -696);
  DirectIterator orbit(c, c);
  for (std::uint64_t step = 1; step < found.period; ++step) orbit.step();
  // Within the minibrot z is about the square root of its size.
  EXPECT_LT(orbit.z().to_wide().log2_abs(), log2_size / 2 - 24);
}

}  // namespace
}  // namespace mandelscope
