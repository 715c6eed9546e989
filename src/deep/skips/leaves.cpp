#include "deep/skips/leaves.hpp"

#include <algorithm>
#include <bit>

namespace mandelscope::deep {
namespace {

// Squares of the error that one replayed step adds, and of the relative error that a point may have.
constexpr double kReplayNoise = 0x1p-104;
constexpr double kReplayTolerance = 0x1p-60;
// Devices replay in a fixed point that ends at 8.
constexpr double kMaxReplayedNorm = 16;

// A key that sorts points by their size.
std::int64_t size_key(const WideComplex& z) {
  return std::int64_t{z.exponent} * (1 << 25) +
         (std::bit_cast<std::int64_t>(z.re * z.re + z.im * z.im) >> 28);
}

// Leaves start where the orbit comes close to zero, since a pixel most needs a single step there. Where it
// does not for long, they start at the closest that it comes.
std::vector<std::size_t> leaf_starts(std::span<const WideComplex> points, std::size_t reach) {
  std::vector<std::int64_t> keys(points.size());
  std::ranges::transform(points, keys.begin(), size_key);
  const auto nearest_in = [&](std::size_t first, std::size_t end) {
    end = std::min(end, keys.size());
    return static_cast<std::size_t>(std::min_element(keys.data() + first, keys.data() + end) - keys.data());
  };
  std::vector<std::size_t> starts{0};
  // The second leaf may follow at once: a segment begins anywhere.
  for (std::size_t from = 1; from < keys.size(); from = starts.back() + reach + 1) {
    std::size_t start = nearest_in(from, from + 2 * reach);
    // Leave no nearer point so close behind it that the next search would begin past it.
    for (int moves = 0; moves < 2; ++moves) start = nearest_in(start, start + reach + 1);
    starts.push_back(start);
  }
  return starts;
}

OrbitPoint kept(const WideComplex& z) {
  return {z.re, z.im, z.exponent};
}

// Follows the error that replaying would have, and keeps a waypoint wherever it would be too large.
void keep_waypoints(std::span<const WideComplex> points, bool can_replay,
                    std::vector<OrbitPoint>& waypoints) {
  double squared_error = HUGE_VAL;
  for (const WideComplex& z : points) {
    const double norm = (z.re * z.re + z.im * z.im) * power_of_two(2 * z.exponent);
    const bool fits = can_replay && norm < kMaxReplayedNorm;
    if (fits && squared_error < kReplayTolerance * norm && waypoints.back().link + 1 < WAYPOINT_SPAN) {
      ++waypoints.back().link;
    } else {
      waypoints.push_back(kept(z));
      squared_error = kReplayNoise * std::min(norm, 1.0);
    }
    squared_error = fits ? 4 * norm * squared_error + kReplayNoise : HUGE_VAL;
  }
}

void condense_steps(std::span<const WideComplex> points, const SegmentRules& rules,
                    CondensedSegment& segment) {
  if (points.empty()) return;
  std::vector<std::size_t> starts{0};
  if (rules.leaf_reach > 0) starts = leaf_starts(points, rules.leaf_reach);
  if (segment.leaves.empty()) segment.leaves.reserve(starts.size());
  starts.push_back(points.size());
  const std::size_t first_index = segment.points.size();
  if (!rules.waypoints_only) segment.points.resize(first_index + points.size());

  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    const auto run = points.subspan(starts[i], starts[i + 1] - starts[i]);
    if (rules.leaf_reach > 0) {
      segment.leaves.push_back({rules.waypoints_only ? segment.points.size() : first_index + starts[i],
                                run.front(), series_along(run.subspan(1))});
    }
    if (rules.waypoints_only) {
      keep_waypoints(run, rules.can_replay, segment.points);
    } else {
      std::ranges::transform(run, segment.points.data() + first_index + starts[i], kept);
    }
  }
}

}  // namespace

CondensedSegment condense(const Segment& segment, std::size_t first, std::size_t end,
                          const SegmentRules& rules) {
  CondensedSegment condensed;
  if (!rules.waypoints_only) condensed.points.reserve(end - first);
  const std::span points(segment.points);
  auto lap = std::ranges::lower_bound(segment.laps, first, {}, &TakenLap::index);
  for (; lap != segment.laps.end() && lap->index < end; ++lap) {
    condense_steps(points.subspan(first, lap->index - first), rules, condensed);
    condensed.leaves.push_back({condensed.points.size(), points[lap->index], lap->skip});
    condensed.points.emplace_back(kept(points[lap->index])).link = LAP_MARK;
    first = lap->index + 1;
  }
  condense_steps(points.subspan(first, end - first), rules, condensed);
  return condensed;
}

}  // namespace mandelscope::deep
