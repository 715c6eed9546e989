#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/stopwatch.hpp"

namespace mandelscope {

// Estimates the seconds that a stage of work still needs, from its pace so far.
class TimeLeft {
 public:
  // Nothing until the stage has run for long enough to judge.
  std::optional<double> after(std::string_view stage, double fraction) {
    constexpr double kSecondsToJudge = 1;
    if (stage != stage_ || fraction < first_fraction_) {
      stage_ = stage;
      clock_ = {};
      first_fraction_ = fraction;
    }
    if (fraction == first_fraction_ || clock_.seconds() < kSecondsToJudge) return std::nullopt;
    return clock_.seconds() * (1 - fraction) / (fraction - first_fraction_);
  }

 private:
  std::string stage_;
  Stopwatch clock_;
  double first_fraction_ = 0;  // a resumed video starts part of the way
};

}  // namespace mandelscope
