#include "deep/reference/attraction_watch.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <utility>

#include "modules.hpp"

namespace mandelscope {
namespace {

using SettledAt = std::optional<std::uint64_t>;

// The step at which each kind of watch sees the orbit of `start` under z^2 + c settle.
std::pair<SettledAt, SettledAt> settling_steps(WideComplex c, WideComplex start, std::size_t lines = 1) {
  AttractionWatch<QuadraticMultiplier> quadratic;
  AttractionWatch<MatrixMultiplier> general;
  std::pair<SettledAt, SettledAt> steps;
  WideComplex z = start;
  for (std::uint64_t step = 1; step < 3000; ++step, z = z * z + c) {
    if (!steps.first && quadratic.has_settled(z, step)) steps.first = step;
    if (!steps.second && general.has_settled(z, step, step % lines)) steps.second = step;
    quadratic.multiplier().take(z);
    general.multiplier().take(WideMatrix::of(z + z));
  }
  return steps;
}

TEST(AttractionWatch, SeesACycleAtTheSameStepWithEitherMultiplier) {
  for (const WideComplex c : {WideComplex(0.2, 0.1), WideComplex(-1.1, 0.1), WideComplex(-0.12, 0.76)}) {
    const auto [quadratic, general] = settling_steps(c, c);
    EXPECT_TRUE(quadratic);
    EXPECT_EQ(quadratic, general);
  }
}

TEST(AttractionWatch, TakesNoCycleThatRepelsOrBarelyAttracts) {
  EXPECT_EQ(settling_steps({-2, 0}, {2, 0}), std::pair(SettledAt(), SettledAt()));
  EXPECT_EQ(settling_steps({0.25, 0}, {0.5, 0}), std::pair(SettledAt(), SettledAt()));
}

TEST(AttractionWatch, WaitsForTheSameLineOfAHybrid) {
  const WideComplex c(0.1875, 0);
  const WideComplex fixed_point(0.25, 0);
  // It starts again at steps 1, 3 and 7, and only then has five steps to itself.
  EXPECT_EQ(settling_steps(c, fixed_point, 5), std::pair(SettledAt(2), SettledAt(12)));
}

}  // namespace
}  // namespace mandelscope
