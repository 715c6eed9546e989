#pragma once

#include <complex>
#include <optional>

#include "formula/syntax/function.hpp"

namespace mandelscope::syntax {

// All that the orbits of one picture start from, but for their points.
struct Situation {
  Arguments arguments;
  // A formula that reads ismand gets this as p1. Any other gets it as `pixel`, and z starts at the point.
  std::optional<DecimalComplex> julia;
  double maxit = 0;
  std::complex<double> scrnmax;
  std::complex<double> center;
  std::complex<double> magxmag;
  std::complex<double> rotskew;

  bool operator==(const Situation&) const = default;
};

}  // namespace mandelscope::syntax
