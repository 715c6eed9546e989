// One perturbed step of any formula, twice: with exponents beside the floats, and without.

#include "formula/escape.h"
#include "formula/layout.h"
#include "iterate/wide.h"

STRUCT(Operand) {
  Wide re;  // each is real
  Wide im;
  bool is_last;
};

FUNCTION Operand load_operand(LAUNCH_PARAMETERS, uint position, uint index) {
  uvec4 words = orbit[TABLE_HEADER + position * OPERANDS + index];
  int unit = AS(int, words.z);
  Operand operand;
  operand.is_last = unit > 0;
  operand.re = wide(FLOAT_WITH_BITS(words.x), 0.0f, unit > 0 ? 1 - unit : unit);
  operand.im = wide(FLOAT_WITH_BITS(words.y), 0.0f, AS(int, words.w));
  return operand;
}

FUNCTION Wide value_of(Operand operand) {
  int unit = max(operand.re.exponent, operand.im.exponent);
  return normalised(wide(in_units(operand.re, unit).re, in_units(operand.im, unit).re, unit));
}

FUNCTION Wide sum(Wide a, Wide b) {
  int unit = max(a.exponent, b.exponent);
  a = in_units(a, unit);
  b = in_units(b, unit);
  return wide(a.re + b.re, a.im + b.im, unit);
}

FUNCTION Wide twice(Wide value) {
  return wide(value.re, value.im, value.exponent + 1);
}

// |X + x| - |X|, with no cancellation.
FUNCTION float folded(float reference, float delta) {
  float outwards = reference < 0.0f ? -delta : delta;
  return max(outwards, NEG_MUL_ADD(2.0f, ABS(reference), -outwards));
}

#define STORE \
  kept = z;   \
  kept_reference = reference;
#define NEG_X     \
  z.re = -z.re;   \
  reference.re.re = -reference.re.re;
#define NEG_Y     \
  z.im = -z.im;   \
  reference.im.re = -reference.im.re;
#define ROTATE(cosine, sine) z = product(z, wide(cosine, sine, 0));
#define OPERAND(index) reference = load_operand(LAUNCH_ARGUMENTS, position, index);
#define ABS_X                                          \
  z.re = folded(IN_UNITS_OF_Z(reference.re), z.re); \
  reference.re.re = ABS(reference.re.re);
#define ABS_Y                                          \
  z.im = folded(IN_UNITS_OF_Z(reference.im), z.im); \
  reference.im.re = ABS(reference.im.re);
#define SQUARE_ADD SQUARE ADD

// (Z + z)(S + s) - Z S = z (S + s) + Z s
#define MULTIPLY \
  z = normalised(sum(product(z, sum(value_of(kept_reference), kept)), product(value_of(reference), kept)));
#define SQUARE z = normalised(product(z, sum(twice(value_of(reference)), z)));
#define ADD z = normalised(sum(z, c));
#define IN_UNITS_OF_Z(part) in_units(part, z.exponent).re

// `reference` is the step's first operand. z and c are normalised, and so is the result.
FUNCTION Wide wide_step(LAUNCH_PARAMETERS, uint line, uint position, Operand reference, Wide z, Wide c) {
  Wide kept = z;
  Operand kept_reference = reference;
  EACH_LINE
  return z;
}

#undef MULTIPLY
#undef SQUARE
#undef ADD
#undef SQUARE_ADD
#undef IN_UNITS_OF_Z

FUNCTION Wide times_plus(Wide z, float re, float im, Wide term) {
  COMPLEX_MUL_ADD(float, z.re, z.im, re, im, term.re, term.im)
  return z;
}

#define SQUARE_PLUS(term) \
  z = times_plus(z, MUL_ADD(2.0f, reference.re.re, z.re), MUL_ADD(2.0f, reference.im.re, z.im), term);
#define MULTIPLY                                                                \
  z = times_plus(z, kept_reference.re.re + kept.re, kept_reference.im.re + kept.im, \
                 product(kept, wide(reference.re.re, reference.im.re, 0)));
#define SQUARE SQUARE_PLUS(wide(0.0f, 0.0f, 0))
#define ADD     \
  z.re += c.re; \
  z.im += c.im;
#define SQUARE_ADD SQUARE_PLUS(c)
#define IN_UNITS_OF_Z(part) (part).re

// The same where z and c have the exponent 0, and z is far above the tiny operands.
FUNCTION Wide fast_step(LAUNCH_PARAMETERS, uint line, uint position, Operand reference, Wide z, Wide c) {
  Wide kept = z;
  Operand kept_reference = reference;
  EACH_LINE
  return z;
}
