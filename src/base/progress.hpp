#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string_view>

#include "base/error.hpp"

namespace mandelscope {

// The link between slow work and whoever waits for it. The default ignores reports and never cancels.
struct Progress {
  std::stop_token stop;
  // Called on the working thread, with a fraction from 0 to 1 of the named stage.
  std::function<void(std::string_view stage, double fraction)> listener;
  // Likewise, for a stage whose end is unknown, with how many of the unit ("steps") are done.
  std::function<void(std::string_view stage, std::uint64_t done, std::string_view unit)> counter;
  // Likewise, with what the user should know before the work ends.
  std::function<void(std::string_view warning)> warner;

  void throw_if_cancelled() const {
    if (stop.stop_requested()) throw Cancelled();
  }

  // Throws Cancelled once a stop is requested.
  void report(std::string_view stage, double fraction) const {
    throw_if_cancelled();
    if (listener) listener(stage, fraction);
  }

  // Throws Cancelled once a stop is requested.
  void count(std::string_view stage, std::uint64_t done, std::string_view unit) const {
    throw_if_cancelled();
    if (counter) counter(stage, done, unit);
  }
};

}  // namespace mandelscope
