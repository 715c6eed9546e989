#pragma once

#include "formula/graph/graph.hpp"

namespace mandelscope::passes {

// Follows rounding errors through an expression as it runs, to the nearest bit or two.
class Rounding {
 public:
  Rounding();

  // The exponent of a number whose one rounding is as large as the node's error. It is the node's own
  // exponent unless digits have cancelled on the way.
  graph::Value error_of(graph::Value node) { return bits_(node).error; }

 private:
  struct Bits {
    graph::Value error;
    graph::Value lost;  // the same less the node's exponent
  };

  Bits bits_of(graph::Value node);

  graph::NodeMap<Bits> bits_;
};

}  // namespace mandelscope::passes
