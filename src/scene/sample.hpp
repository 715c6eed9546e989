#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace mandelscope {
using uint = std::uint32_t;  // the shared kernel text's name for it
}  // namespace mandelscope

namespace mandelscope::scene {

#include "scene/sample.h"

enum class SampleKind : uint {
  Pending = SAMPLE_PENDING,
  Escaped = SAMPLE_ESCAPED,
  Stopped = SAMPLE_STOPPED,
  Interior = SAMPLE_INTERIOR,
};

// One point's result, with its count and its fraction kept apart. All zero bytes mean pending.
struct Sample : PackedSample {
  static Sample make(SampleKind kind, std::uint64_t count = 0, uint detail = 0) {
    return {{static_cast<uint>(count),
             SAMPLE_HIGH_WORD(static_cast<uint>(kind), static_cast<uint>(count >> 32), detail)}};
  }

  // The sample of a point whose |z|^2 passed ESCAPE_NORM after `count` steps.
  static Sample escaped_with(std::uint64_t count, float norm) {
    return make(SampleKind::Escaped, count, static_cast<uint>(SAMPLE_DETAIL_OF_NORM(std::log2, norm)));
  }

  // The sample with the escape value steps + excess, as store_with_excess in shaders/formula/lane.h packs it.
  // The count takes up the whole part.
  static Sample with_excess(std::uint64_t steps, float excess) {
    const float detail = 1 - (std::isnan(excess) ? 0 : std::clamp(excess, -LARGEST_EXCESS, LARGEST_EXCESS));
    const float whole = std::min(std::floor(detail), static_cast<float>(static_cast<std::int64_t>(steps)));
    return make(
        SampleKind::Escaped, steps - static_cast<std::int64_t>(whole),
        static_cast<uint>(std::min((detail - whole) * SAMPLE_DETAIL_UNIT, float{SAMPLE_DETAIL_MASK})));
  }

  SampleKind kind() const { return static_cast<SampleKind>(SAMPLE_KIND(*this)); }
  bool escaped() const { return kind() == SampleKind::Escaped; }
  std::uint64_t count() const { return std::uint64_t{SAMPLE_COUNT_HIGH(*this)} << 32 | low; }
  // What an escaped point's value adds to its count: 1 - log2(ln |z|).
  double fraction() const { return 1 - SAMPLE_DETAIL(*this) / double{SAMPLE_DETAIL_UNIT}; }
  double escape_value() const {
    return escaped() ? static_cast<double>(count()) + fraction() : std::numeric_limits<double>::infinity();
  }
  // Whether there is nothing left to compute under that iteration limit.
  bool is_final(std::uint64_t limit) const {
    return kind() == SampleKind::Stopped ? count() >= limit : kind() != SampleKind::Pending;
  }
  bool is_doubtful() const {
    return kind() == SampleKind::Pending && SAMPLE_DETAIL(*this) == SAMPLE_DOUBTFUL;
  }
  bool can_resume() const {
    return kind() == SampleKind::Stopped && SAMPLE_DETAIL(*this) == SAMPLE_RESUMABLE;
  }
  bool operator==(const Sample& other) const { return low == other.low && high == other.high; }
};

}  // namespace mandelscope::scene
