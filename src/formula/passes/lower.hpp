#pragma once

#include <complex>

#include "formula/graph/graph.hpp"
#include "formula/passes/complex.hpp"

namespace mandelscope::passes {

// Turns nodes into real arithmetic. Leaves other than numbers must be given with `set`, or by `leaf_for`.
class Lowering : public graph::NodeMap<Complex> {
 public:
  Lowering(routine::Builder& builder, Arithmetic::Options options,
           std::function<Complex(graph::Value)> leaf_for = nullptr);

  Arithmetic& arithmetic() { return arithmetic_; }
  routine::Real truth_of(graph::Value condition) { return is_nonzero((*this)(condition).re); }

 private:
  Complex lowered(graph::Value node);

  routine::Builder& builder_;
  Arithmetic arithmetic_;
  std::function<Complex(graph::Value)> leaf_for_;
};

// Computes in doubles the nodes that are the same for all samples.
class Evaluator {
 public:
  std::complex<double> operator()(graph::Value node) {
    const Complex value = lowering_(node);
    return {value.re.instruction().value, value.im.instruction().value};
  }

 private:
  routine::Builder builder_{routine::NumberType::Double};
  Lowering lowering_{builder_, {}};
};

}  // namespace mandelscope::passes
