#pragma once

#include "formula/graph/recurrence.hpp"

namespace mandelscope::passes {

struct FoundPowerMap {
  graph::PowerMap map;
  int added = 0;  // the node that each line adds: the point, or a Julia set's constant
  // Whether it is one line of folds, a whole power and folds again. Others are hybrids, or turn or fold in
  // between.
  bool is_simple = false;
};

// Whether a typed formula is lines of operations, by exact algebra on its graph. Of several spellings of one
// line, it gives a `preferred` one.
std::optional<FoundPowerMap> find_power_map(graph::Recurrence& recurrence,
                                            std::span<const graph::Lines> preferred);

}  // namespace mandelscope::passes
