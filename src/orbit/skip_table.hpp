#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "numeric/wide.hpp"

namespace mandelscope {

#include "common/skip_index.h"

// Many perturbed steps in one: z <- a (z + q z^2) + b c, good while |z| and |c| are under their radii.
struct Skip {
  WideComplex a;
  WideComplex b;
  WideComplex q;
  float log2_z_radius = kZeroExponent;
  float log2_c_radius = kZeroExponent;
  std::uint32_t steps = 0;
};

// A binary tree of skips along an orbit. It does not depend on the view.
class SkipTable {
 public:
  SkipTable() = default;
  // No skip passes the point at `barrier`.
  SkipTable(std::span<const WideComplex> points, std::uint32_t barrier, ThreadPool& pool,
            const Progress& progress);

  // Laid out as common/skip_index.h says.
  std::span<const Skip> entries() const { return entries_; }

  // The longest skip from that position that is accurate and has at most `max_steps`, or null.
  const Skip* find(std::uint32_t position, float log2_z, float log2_c, std::uint64_t max_steps) const {
    if (!SKIP_STARTS_AT(position)) return nullptr;
    const auto size = static_cast<std::uint32_t>(entries_.size());
    const std::uint32_t leaf = SKIP_LEAF_AT(position);
    for (std::uint32_t span = SKIP_WIDEST_SPAN(leaf | std::bit_floor(size)); span > 0; span /= 2) {
      if (SKIP_INDEX(leaf, span) >= size) continue;
      const Skip& skip = entries_[SKIP_INDEX(leaf, span)];
      if (log2_z < skip.log2_z_radius && log2_c < skip.log2_c_radius && skip.steps <= max_steps) return &skip;
    }
    return nullptr;
  }

 private:
  std::vector<Skip> entries_;
};

}  // namespace mandelscope
