#include "base/time_left.hpp"

#include <gtest/gtest.h>

namespace mandelscope {
namespace {

TEST(TimeLeft, FollowsASteadyPaceAndSaysNothingOnceTheWorkStalls) {
  TimeLeft time_left;
  EXPECT_FALSE(time_left.after("pixels", 0, 0));
  for (int second = 1; second < 10; ++second) {
    EXPECT_NEAR(time_left.after("pixels", second / 10.0, second).value_or(0), 10 - second, 1e-9);
  }
  for (int second = 10; second < 100; ++second) {
    const bool has_estimate = time_left.after("pixels", 0.99 + second * 1e-6, second).has_value();
    EXPECT_TRUE(second < 14 || !has_estimate) << second;
  }
}

TEST(StepCounter, PutsLargeCountsInWords) {
  EXPECT_EQ(StepCounter().after("reference orbit", 81'234'567, "steps"), "81.2 million steps");
}

}  // namespace
}  // namespace mandelscope
