#pragma once

#include "formula/graph/recurrence.hpp"

namespace mandelscope::passes {

// The real number whose sign decides a comparison.
graph::Value margin_of(graph::Value comparison);

struct Radii {
  graph::Value log2_delta;
  graph::Value log2_point;
};

// Gives nodes that compute, from a reference's stored values, how far the variables and the point may be from
// the reference's, for a step to be linear to a float's digits, to take the same branches, and to end nearer
// the reference than the anchor. `jacobian` and `gaps` are as in formula/passes/perturb.hpp.
Radii linear_radii(const graph::Recurrence& recurrence, const graph::Recurrence::Phase& phase,
                   graph::Graph& graph, std::span<const std::array<int, 2>> jacobian,
                   std::span<const graph::Value> gaps);

}  // namespace mandelscope::passes
