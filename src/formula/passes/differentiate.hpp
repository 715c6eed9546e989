#pragma once

#include "formula/graph/graph.hpp"

namespace mandelscope::passes {

// How fast each node changes while the leaves change as given to `set`. Other leaves hold still.
class Tangent : public graph::NodeMap<graph::Value> {
 public:
  Tangent();
};

// The complex derivative of a function, from Sqrt to Cotan or Power, by its operand. It is 0 at a branch
// point.
graph::Value slope_of(graph::Value function);

// What a fold does to `change`, on the side of it where `side`, a real number, lies.
graph::Value mirrored(graph::Op fold, graph::Value side, graph::Value change);

// Whether those nodes have a complex derivative by the leaves that vary, wherever they have any.
bool is_holomorphic(std::span<const graph::Value> nodes);

}  // namespace mandelscope::passes
