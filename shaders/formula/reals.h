// The operations of formula/routine/routine.hpp that GLSL and OpenCL C spell differently, and what a routine reads
// from buffers.

#ifdef __OPENCL_VERSION__

#define LEAST fmin
#define GREATEST fmax
#define COPY_SIGN copysign
#define ROUGH_LOG log
#define DIVIDE(a, b) ((a) / (b))
#define REDUCE NEG_MUL_ADD
#define WORDS_OF_DOUBLE(value) as_uint2(value)
#define DOUBLE_WITH_BITS(low, high) as_double((uint2)(low, high))

#else

#define LEAST min
#define GREATEST max
#define ROUGH_LOG(value) real(log(float(value)))
#define WORDS_OF_DOUBLE(value) unpackDouble2x32(value)
#define DOUBLE_WITH_BITS(low, high) packDouble2x32(uvec2(low, high))

real REDUCE(real a, real b, real c) {
  precise real rest = fma(-a, b, c);
  return rest;
}

#ifdef DOUBLES

#define DIVIDE(a, b) ((a) / (b))

double COPY_SIGN(double size, double source) {
  uvec2 words = unpackDouble2x32(size);
  return DOUBLE_WITH_BITS(words.x, (words.y & 0x7fffffffu) | (unpackDouble2x32(source).y & 0x80000000u));
}

#else

// A GPU multiplies by the reciprocal, and formulas rely on 6 / 3 being 2.
float DIVIDE(float a, float b) {
  float inverse = 1.0f / b;
  float rough = a * inverse;
  float mended = fma(REDUCE(rough, b, a), inverse, rough);
  return (BITS_OF(mended) & 0x7fffffffu) < 0x7f800000u ? mended : rough;
}

float COPY_SIGN(float size, float source) {
  return FLOAT_WITH_BITS((BITS_OF(size) & 0x7fffffffu) | (BITS_OF(source) & 0x80000000u));
}

#endif
#endif

#ifdef DOUBLES
#define EXPONENT_OF(value) AS(real, AS(int, WORDS_OF_DOUBLE(value).y >> 20 & 0x7ffu) - 1023)
#define POWER_OF_TWO(exponent) \
  DOUBLE_WITH_BITS(0u, AS(uint, AS(int, clamp(AS(float, exponent), -1023.0f, 1023.0f)) + 1023) << 20)
#else
#define EXPONENT_OF(value) AS(real, AS(int, BITS_OF(value) >> 23 & 0xffu) - 127)
// Adding 2^23 + 127 leaves the biased exponent in the low bits, with no conversion to an integer.
#define POWER_OF_TWO(exponent) FLOAT_WITH_BITS(BITS_OF(clamp(exponent, -127.0f, 127.0f) + 8388735.0f) << 23)
#endif

FUNCTION real uniform_at(LAUNCH_PARAMETERS, uint index) {
  return uniforms[index];
}

// `orbit` holds a FormulaTable: the ends of the anchor's orbit from each phase, the fixed values, the rows, and
// the skips.
#define FIXED PHASES

FUNCTION vec4 element_at(LAUNCH_PARAMETERS, uint index) {
  uvec4 words = ORBIT_WORDS(index);
  return FLOATS_WITH_BITS(words);
}
