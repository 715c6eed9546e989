#pragma once

#include "formula/graph/recurrence.hpp"

namespace mandelscope::passes {

// Finds a recurrence's properties, from `is_conformal` to `loop_reads_point`, by the structure of its graph.
void analyse(graph::Recurrence& recurrence);

}  // namespace mandelscope::passes
