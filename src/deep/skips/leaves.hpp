#pragma once

#include <span>
#include <vector>

#include "deep/reference/orbit_table.hpp"
#include "deep/skips/series.hpp"

namespace mandelscope::deep {

// The shortest run of an orbit that is skipped: a single step from its first point, then a series.
struct Leaf {
  std::size_t index = 0;  // of its first point, among those kept
  WideComplex first;
  Series series;
};

// What a table keeps of a stretch of an orbit.
struct CondensedStretch {
  std::vector<OrbitPoint> points;
  std::vector<Leaf> leaves;
};

struct StretchRules {
  // A leaf starts at a point that is nearer zero than all within this many steps. 0 for no leaves.
  std::size_t leaf_reach = 0;
  bool waypoints_only = false;
  bool can_replay = true;  // false where c is too large for a device's fixed point
};

CondensedStretch condense(std::span<const WideComplex> points, const StretchRules& rules);

}  // namespace mandelscope::deep
