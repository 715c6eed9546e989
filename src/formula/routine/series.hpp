#pragma once

#include "formula/routine/builder.hpp"

// The real functions, as series in the builder's number type. GLSL has none for doubles and promises too few
// digits for floats, and this way every device computes the same. Big numbers and what the host knows use
// their library's functions instead.
namespace mandelscope::routine {

// digits * 2^exponent
struct Scaled {
  Real digits;
  Real exponent;
};

Real exp(Real a);
// The same where the result may be outside the type's range. Not for big numbers.
Scaled scaled_exp(Real a);
// No argument is negative.
Real log(Real a);
Real sin(Real a);
Real cos(Real a);
Real atan2(Real up, Real across);

struct Hyperbolic {
  Real sinh;
  Real cosh;
  Real exponent;  // both are in units of 2^this, which is 0 unless they are scaled
};
Hyperbolic hyperbolic(Real a, bool is_scaled);

}  // namespace mandelscope::routine
