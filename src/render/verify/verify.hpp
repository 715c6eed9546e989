#pragma once

#include <cstdint>
#include <span>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "render/plan/task.hpp"
#include "scene/sample.hpp"

namespace mandelscope::render {

struct Verdict {
  int checked = 0;
  int agreed = 0;
  int unjudged = 0;  // pixels that were tried, and were too chaotic for either way of judging
  // How many of the checked pixels are chaotic, and so were judged together. Then come the sums of how far
  // they are from their exact values, and of how far a shift of 1/20 pixel moves those.
  int dense = 0;
  double dense_error = 0;
  double dense_shift = 0;

  Verdict& operator+=(const Verdict& other);
  bool is_clean() const { return checked > 0 && agreed == checked; }
};

// Iterates pixels of a finished grid again, directly in MPFR, and counts those that were right. It takes
// well-conditioned ones, and where a view has too few, at least 32 of any kind as a whole.
Verdict verify(const scene::Scene& scene, const Framing& framing, std::uint64_t limit,
               std::span<const scene::Sample> samples, int pixels, ThreadPool& pool,
               const Progress& progress);

}  // namespace mandelscope::render
