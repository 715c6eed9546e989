#pragma once

#include "base/progress.hpp"
#include "base/stopwatch.hpp"

namespace mandelscope::explain {

// Runs work that reports its progress, and breaks it off after that long. Throws Cancelled only if `progress`
// is cancelled.
template <typename Work>
void run_for_at_most(double seconds, const Progress& progress, const Work& work) {
  const Stopwatch stopwatch;
  const auto watch = [&](auto...) {
    if (stopwatch.seconds() > seconds) throw Cancelled();
  };
  try {
    work(Progress{progress.stop, watch, watch});
  } catch (const Cancelled&) {
    progress.throw_if_cancelled();
  }
}

}  // namespace mandelscope::explain
