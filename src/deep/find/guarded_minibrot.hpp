#pragma once

#include "deep/find/minibrot.hpp"
#include "deep/reference/formula_tracer.hpp"

namespace mandelscope::deep {

// The whole set has size 1. Anything far larger is a degenerate cycle.
inline constexpr double kLog2LargestSize = 4;

// How z less the orbit's start changes with the point, given how that start does.
inline WideMatrix change_since(const WideMatrix& of_start, const FormulaTracer& orbit) {
  return orbit.jacobian() + WideMatrix(-of_start.values, of_start.exponent);
}

// For a formula of one variable that is not lines: the minibrot of that period, or of a divisor of it, that
// Newton's method finds from a point without leaving 2^log2_reach on the screen.
std::optional<Minibrot> settle_on_guarded(const ExactProgram& formula, const BigComplex& start,
                                          const glm::dmat2& transform, double log2_reach,
                                          std::uint64_t period, const Progress& progress);

}  // namespace mandelscope::deep
