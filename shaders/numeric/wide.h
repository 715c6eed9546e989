// Complex numbers of floats with an exponent of their own, as in numeric/wide.hpp. Valid GLSL, OpenCL C and C++.
//
// Floats, Ints, Bits (unsigned) and Bools are scalars, or SIMD vectors on the CPU. So this text and what builds
// on it never branch on one: CHOOSE(condition, a, b) picks lane by lane.

#include "quadratic/formula.h"

// (re + i im) * 2^exponent
STRUCT(Wide) {
  Floats re;
  Floats im;
  Ints exponent;
};

FUNCTION Wide wide(Floats re, Floats im, Ints exponent) {
  Wide value;
  value.re = re;
  value.im = im;
  value.exponent = exponent;
  return value;
}

FUNCTION Wide chosen(Bools condition, Wide a, Wide b) {
  return wide(CHOOSE(condition, a.re, b.re), CHOOSE(condition, a.im, b.im),
              CHOOSE(condition, a.exponent, b.exponent));
}

// 0 below the normal floats.
FUNCTION Floats power_of_two(Ints exponent) {
  return FLOAT_WITH_BITS(AS(Bits, clamp(exponent + 127, 0, 254)) << 23);
}

FUNCTION Ints exponent_of(Floats re, Floats im) {
  return AS(Ints, BITS_OF(max(ABS(re), ABS(im))) >> 23) - 127;
}

// The same number, with `unit` as its exponent.
FUNCTION Wide in_units(Wide value, Ints unit) {
  Floats factor = power_of_two(value.exponent - unit);
  return wide(value.re * factor, value.im * factor, unit);
}

// The same number, with its larger part in [1, 2).
FUNCTION Wide normalised(Wide value) {
  Ints shift = exponent_of(value.re, value.im);
  Bools vanished = shift == -127 || value.exponent < ZERO_EXPONENT / 2;
  Floats factor = power_of_two(CHOOSE(vanished, -127, -shift));
  return wide(value.re * factor, value.im * factor, CHOOSE(vanished, ZERO_EXPONENT, value.exponent + shift));
}

// About log2 of the size of a normalised number.
FUNCTION Floats log2_of(Wide value) {
  return AS(Floats, value.exponent) + max(ABS(value.re), ABS(value.im)) - 0.75f;
}

FUNCTION Wide sum(Wide a, Wide b) {
  Ints unit = max(a.exponent, b.exponent);
  a = in_units(a, unit);
  b = in_units(b, unit);
  return wide(a.re + b.re, a.im + b.im, unit);
}

FUNCTION Wide twice(Wide value) {
  return wide(value.re, value.im, value.exponent + 1);
}

FUNCTION Wide product(Wide a, Wide b) {
  COMPLEX_MUL_ADD(Floats, a.re, a.im, b.re, b.im, 0.0f, 0.0f)
  return wide(a.re, a.im, a.exponent + b.exponent);
}

// z * factor + term
FUNCTION Wide multiply_add(Wide z, Wide factor, Wide term) {
  Ints unit = max(z.exponent + factor.exponent, term.exponent);
  factor = in_units(factor, unit - z.exponent);
  term = in_units(term, unit);
  COMPLEX_MUL_ADD(Floats, z.re, z.im, factor.re, factor.im, term.re, term.im)
  return wide(z.re, z.im, unit);
}
