// Complex numbers of floats with an exponent of their own, as in numeric/wide.hpp.

#include "common/formula.h"

// (re + i im) * 2^exponent
STRUCT(Wide) {
  float re;
  float im;
  int exponent;
};

FUNCTION Wide wide(float re, float im, int exponent) {
  Wide value;
  value.re = re;
  value.im = im;
  value.exponent = exponent;
  return value;
}

// 0 below the normal floats.
FUNCTION float power_of_two(int exponent) {
  return FLOAT_WITH_BITS(AS(uint, clamp(exponent + 127, 0, 254)) << 23);
}

FUNCTION int exponent_of(float re, float im) {
  return AS(int, BITS_OF(max(ABS(re), ABS(im))) >> 23) - 127;
}

// The same number, with `unit` as its exponent.
FUNCTION Wide in_units(Wide value, int unit) {
  float factor = power_of_two(value.exponent - unit);
  return wide(value.re * factor, value.im * factor, unit);
}

// The same number, with its larger part in [1, 2).
FUNCTION Wide normalised(Wide value) {
  int shift = exponent_of(value.re, value.im);
  bool vanished = shift == -127 || value.exponent < ZERO_EXPONENT / 2;
  float factor = power_of_two(vanished ? -127 : -shift);
  return wide(value.re * factor, value.im * factor, vanished ? ZERO_EXPONENT : value.exponent + shift);
}

// About log2 of the size of a normalised number.
FUNCTION float log2_of(Wide value) {
  return AS(float, value.exponent) + max(ABS(value.re), ABS(value.im)) - 0.75f;
}

FUNCTION Wide product(Wide a, Wide b) {
  COMPLEX_MUL_ADD(float, a.re, a.im, b.re, b.im, 0.0f, 0.0f)
  return wide(a.re, a.im, a.exponent + b.exponent);
}

// z * factor + term
FUNCTION Wide multiply_add(Wide z, Wide factor, Wide term) {
  int unit = max(z.exponent + factor.exponent, term.exponent);
  factor = in_units(factor, unit - z.exponent);
  term = in_units(term, unit);
  COMPLEX_MUL_ADD(float, z.re, z.im, factor.re, factor.im, term.re, term.im)
  return wide(z.re, z.im, unit);
}
