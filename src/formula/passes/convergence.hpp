#pragma once

#include "formula/graph/graph.hpp"

namespace mandelscope::passes {

// A variable of a loop, as nodes.
struct LoopVariable {
  graph::Value leaf;
  graph::Value first;
  graph::Value anchor;
  graph::Value next;
};

// Near its limit, each step raises a quantity to this power, and multiplies it by this factor.
struct Convergence {
  int order = 2;
  double factor = 1;
};

// How a real node converges, measured on a few orbits in doubles. The result is that of Newton's method,
// unless they show one that is as fast or faster.
Convergence convergence_of(graph::Value falling, std::span<const LoopVariable> variables);

}  // namespace mandelscope::passes
