#pragma once

#include "formula/passes/convergence.hpp"

namespace mandelscope::passes {

// Where between the last two steps a test that has failed went from true to false.
struct Crossing {
  graph::Value fraction;  // from 0 to 1. It is 1 for a test that compares no sizes
  // How far past its threshold the deciding comparison is. It grows by ln d with each step of an orbit that
  // escapes or converges with degree d.
  graph::Value overshoot;
};

// What an ending may read of a step's value.
struct Remembered {
  graph::Value latest;
  graph::Value earlier;
};

// Where a test compares no sizes, the overshoot follows z. `rounding` is the relative error of a step.
Crossing crossing_of(graph::Value test, graph::Value z, graph::Value steps, graph::Value rounding,
                     std::span<const LoopVariable> variables,
                     const std::function<Remembered(graph::Value)>& remember);

}  // namespace mandelscope::passes
