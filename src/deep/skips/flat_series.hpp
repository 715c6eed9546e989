#pragma once

#include "formula/program/exact_orbit.hpp"
#include "numeric/wide_matrix.hpp"

namespace mandelscope::deep {

// The Taylor coefficients of a step of one complex variable, from its values on a tiny circle. Near a
// multiple critical point, a step's remainder cancels as its linear part does, and only these are left.
class FlatSeries {
 public:
  FlatSeries(const program::ExactProgram& program, const BigComplex& point);

  // Sets the point that the next step starts from.
  void move_to(const BigComplex& z) { z_ = z; }
  // The coefficients, as elements of a table. They are zero unless the step's derivative is small.
  std::vector<double> coefficients(const WideMatrix& derivative);

 private:
  std::unique_ptr<program::ExactOrbit> orbit_;
  BigComplex z_;
};

}  // namespace mandelscope::deep
