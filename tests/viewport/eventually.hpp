#pragma once

#include <chrono>
#include <thread>

#include "base/stopwatch.hpp"

namespace mandelscope {

// Polls until the condition holds. The limit only ends a test that has failed, so it suits a loaded machine.
template <typename Condition>
[[nodiscard]] bool eventually(const Condition& holds) {
  constexpr double kLimitSeconds = 90;
  for (const Stopwatch stopwatch; stopwatch.seconds() < kLimitSeconds;) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return false;
}

}  // namespace mandelscope
