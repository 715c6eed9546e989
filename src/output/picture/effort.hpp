#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "base/progress.hpp"

namespace mandelscope::output {

// What a picture or a video took.
struct Effort {
  double reference_seconds = 0;
  double pixel_seconds = 0;
  std::uint64_t samples = 0;            // iterated, with previews and margins
  std::vector<std::string> warnings;    // a precision that ran out, a device that was replaced
  decltype(Progress::warner) listener;  // hears each warning as it arises

  void warn_once(const std::string& warning) {
    if (warning.empty() || std::ranges::count(warnings, warning) > 0) return;
    warnings.push_back(warning);
    if (listener) listener(warning);
  }

  // A callback for Engine::with_fallback.
  auto warner() {
    return [this](const std::string& warning) { warn_once(warning); };
  }
};

}  // namespace mandelscope::output
