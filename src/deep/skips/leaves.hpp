#pragma once

#include <span>
#include <vector>

#include "deep/reference/orbit_table.hpp"
#include "deep/skips/series.hpp"

namespace mandelscope::deep {

// A lap that an orbit took as one move: the single step from a point, and then this skip.
struct TakenLap {
  std::size_t index = 0;  // of that point
  Series skip;
};

// The points from which an orbit moved on, by a step or by a lap.
struct Segment {
  std::vector<WideComplex> points;
  std::vector<TakenLap> laps;
};

// The shortest run of an orbit that is skipped: a single step from its first point, then a series.
struct Leaf {
  std::size_t index = 0;  // of its first point, among those kept
  WideComplex first;
  Series series;
};

// What a table keeps of a segment of an orbit.
struct CondensedSegment {
  std::vector<OrbitPoint> points;
  std::vector<Leaf> leaves;
};

struct SegmentRules {
  // A leaf starts at a point that is nearer zero than all within this many steps. 0 for no leaves.
  std::size_t leaf_reach = 0;
  bool waypoints_only = false;
  bool can_replay = true;  // false where c is too large for a device's fixed point
};

// Condenses the points from `first` to before `end`.
CondensedSegment condense(const Segment& segment, std::size_t first, std::size_t end,
                          const SegmentRules& rules);

}  // namespace mandelscope::deep
