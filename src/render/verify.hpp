#pragma once

#include <cstdint>
#include <span>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "model/sample.hpp"
#include "render/task.hpp"

namespace mandelscope {

struct Verdict {
  int checked = 0;  // fewer than were asked for if the picture has too few well-conditioned pixels
  int agreed = 0;
};

// Iterates well-conditioned pixels of a finished grid again, directly in MPFR, and counts those that were
// right.
Verdict verify(const Scene& scene, const Framing& framing, std::uint64_t limit,
               std::span<const Sample> samples, int pixels, ThreadPool& pool, const Progress& progress);

}  // namespace mandelscope
