#include <gtest/gtest.h>

#include <random>

#include "deep/find/minibrot.hpp"
#include "deep/reference/direct_iterator.hpp"

#include "deep/reference/reference.hpp"
#include "modules.hpp"

namespace mandelscope {
namespace {

DecimalComplex point(const char* re, const char* im) {
  return {Decimal::parse(re), Decimal::parse(im)};
}

TEST(Orbit, EndsForTheRightReason) {
  const auto trace = [](const DecimalComplex& c) {
    ThreadPool pool(1);
    const Progress progress;
    OrbitTracer tracer({c, {}, -20, -100, 5000}, pool, progress);
    Segment segment;
    while (!tracer.end()) tracer.advance(segment, 100);
    return std::pair(tracer.end(), segment.points.size());
  };
  EXPECT_EQ(trace(point("-1.7548776662", "0")), std::pair(std::optional(OrbitEnd::Period), std::size_t{3}));
  EXPECT_EQ(trace(point("0.5", "0.5")).first, OrbitEnd::Escaped);
  EXPECT_EQ(trace(point("-9000", "9000")).first, OrbitEnd::Escaped);
  EXPECT_EQ(trace(point("-1.1", "0.1")).first, OrbitEnd::Attracted);
  EXPECT_EQ(trace(point("0.25", "0")).first, OrbitEnd::Cut);
}

constexpr ReferenceOptions kRoomy{.max_bytes = 1 << 30};

ReferenceNeed at_the_cusp(std::uint64_t steps) {
  return {point("0.25", "0"), {}, -110, -100, steps};
}

ReferenceNeed among_seahorses() {
  return {point("-0.743643887037158704752191506114774", "0.131825904205311970493132056385139"),
          {},
          -100,
          -92,
          100'000};
}

TEST(Reference, CountsItsStepsAndCanBeCancelled) {
  ThreadPool pool(2);
  std::stop_source stop;
  const Progress progress{.stop = stop.get_token(), .counter = [&](auto, std::uint64_t done, auto) {
                            if (done > 100'000) stop.request_stop();
                          }};
  EXPECT_THROW(build_reference(at_the_cusp(1'000'000'000), kRoomy, pool, progress), Cancelled);
}

TEST(Reference, IsCutWhereItsRoomEnds) {
  ThreadPool pool(1);
  const Reference reference = build_reference(at_the_cusp(100'000'000), {.max_bytes = 100'000}, pool, {});
  EXPECT_TRUE(reference.is_full);
  EXPECT_FALSE(reference.is_long_enough_for(reference.steps));
  // Far more steps than there is room for points.
  EXPECT_GT(reference.built_for.steps, 15'000U);
  EXPECT_LE((2 * reference.table.points.size() - reference.table.head) * 16, 100'000U);
  EXPECT_LE(reference.table.skips.size() * 64, 100'000U);
}

TEST(OrbitTable, ReplaysATailFromItsWaypoints) {
  ThreadPool pool(2);
  const Reference whole = build_reference(among_seahorses(), kRoomy, pool, {});
  const Reference compressed = build_reference(among_seahorses(), {.max_bytes = 120'000}, pool, {});
  ASSERT_FALSE(compressed.is_cut);
  EXPECT_LT(compressed.table.points.size(), whole.table.points.size() / 4);
  OrbitCursor cursor(compressed.table);
  std::uint32_t position = 0;
  for (const OrbitPoint& expected : whole.table.points) {
    const int unit = expected.exponent;
    for (const OrbitPoint& got : {cursor.at(position), OrbitCursor(compressed.table).at(position)}) {
      ASSERT_LT(std::hypot(got.real(unit) - expected.re, got.imag(unit) - expected.im), 0x1p-26) << position;
    }
    ASSERT_EQ(compressed.is_last(position), &expected == &whole.table.points.back());
    position = compressed.table.after(position);
  }
}

TEST(OrbitTable, EverySkipItOffersMatchesSingleSteps) {
  ThreadPool pool(2);
  const OrbitTable table = build_reference(among_seahorses(), kRoomy, pool, {}).table;
  std::mt19937 random(1);
  std::uint32_t longest = 0;
  for (int attempt = 0; attempt < 20'000; ++attempt) {
    const std::uint32_t position = attempt < 50 ? 0 : random() % table.points.size();
    if (!HAS_SKIPS(table.points[position].link)) continue;
    const WideComplex z(1, 0.5, -10 - static_cast<int>(random() % 80));
    const WideComplex c(-0.7, 1, z.exponent - static_cast<int>(random() % 20));
    const Skip* skip = table.find(table.points[position], z.log2_abs(), c.log2_abs(), 100'000);
    if (skip == nullptr) continue;
    ASSERT_EQ(skip->end, position + 1 + skip->steps());
    WideComplex stepped = z;
    for (std::uint32_t at = position + 1; at < skip->end; ++at) {
      const OrbitPoint& along = table.points[at];
      stepped = stepped * (WideComplex(along.re, along.im, along.exponent + 1) + stepped) + c;
    }
    const auto wide = [](glm::dvec2 value, int exponent) { return WideComplex(value.x, value.y, exponent); };
    const WideComplex bend = wide(skip->q, -skip->z_unit()) * z + wide(skip->s, -skip->c_unit()) * c;
    const WideComplex skipped =
        wide(skip->a, skip->a_exponent) * (z + bend * z) +
        (wide(skip->b, skip->b_exponent) + wide(skip->t, skip->b_exponent - skip->c_unit()) * c) * c;
    ASSERT_LT((skipped - stepped).log2_abs() - stepped.log2_abs(), -18) << "from " << position;
    longest = std::max(longest, skip->steps());
  }
  EXPECT_GE(longest, 512U);
}

// Close to the cusp of a minibrot, the orbit comes back near zero in each of many periods.
TEST(OrbitTable, CrossesThePeriodOfAMinibrotInOneSkip) {
  ThreadPool pool(1);
  const Minibrot minibrot = find_minibrot(point("0", "1"), -40, 1000, {}).value_or(Minibrot{});
  const double log2_size = -minibrot.zoom.log2_abs();
  BigComplex c(minibrot.nucleus, 300);
  c += WideComplex::from_log2(log2_size - 3);
  const OrbitTable table =
      build_reference({c.to_decimal(-200), {}, -160, -150, 8 * minibrot.period}, kRoomy, pool, {}).table;
  for (std::uint32_t start = 0; start < 6 * minibrot.period; start += minibrot.period) {
    ASSERT_TRUE(HAS_SKIPS(table.points.at(start).link));
    const Skip* skip = table.find(table.points[start], log2_size, log2_size, 100'000);
    ASSERT_NE(skip, nullptr);
    EXPECT_EQ(skip->end, start + minibrot.period);
  }
}

TEST(Minibrot, FindsTheCopyOfPeriodThree) {
  const Minibrot found = find_minibrot(point("-1.76", "0.002"), -6, 1000, {}).value_or(Minibrot{});
  EXPECT_EQ(found.period, 3U);
  EXPECT_NEAR(found.nucleus.re.to_double(), -1.7548776662466927, 1e-14);
  EXPECT_NEAR(found.nucleus.im.to_double(), 0, 1e-14);
  EXPECT_NEAR(found.zoom.to_double(), 52.5, 1);
}

// Inside a minibrot the orbit comes ever nearer zero, so a small disc first covers it after several periods.
TEST(Minibrot, HasItsTruePeriodAndNoMultiple) {
  const Minibrot found =
      find_minibrot(point("0.378624730106252", "0.098201965797638"), 1 - std::log2(3e13), 1'000'000, {})
          .value_or(Minibrot{});
  EXPECT_EQ(found.period, 6561U);
  EXPECT_NEAR(found.zoom.log2_abs(), 40, 3);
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
