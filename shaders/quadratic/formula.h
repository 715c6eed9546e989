// The mathematics of z <- z^2 + c, for any scalar or vector type T. Valid GLSL, OpenCL C and C++.
// The including code defines MUL_ADD(a, b, c) as a * b + c and NEG_MUL_ADD(a, b, c) as c - a * b.

#define NORM(re, im) MUL_ADD(re, re, (im) * (im))

// (re, im) <- (re, im) * (factor_re, factor_im) + (term_re, term_im)
#define COMPLEX_MUL_ADD(T, re, im, factor_re, factor_im, term_re, term_im)   \
  {                                                                          \
    T next_re = MUL_ADD(factor_re, re, NEG_MUL_ADD(factor_im, im, term_re)); \
    (im) = MUL_ADD(factor_re, im, MUL_ADD(factor_im, re, term_im));          \
    (re) = next_re;                                                          \
  }

#define PLAIN_STEP(T, re, im, c_re, c_im)              \
  {                                                    \
    T twice_re = (re) + (re);                          \
    (re) = MUL_ADD(re, re, NEG_MUL_ADD(im, im, c_re)); \
    (im) = MUL_ADD(twice_re, im, c_im);                \
  }

// A perturbed step is z <- z (2 Z + z) + c for the reference point Z. This is either part of that factor.
#define PERTURBED_FACTOR(twice_reference, z) ((twice_reference) + (z))

// Whether c is in the main cardioid or in the disc of period 2. T is a scalar here.
#define IN_CARDIOID_AT(shifted_re, im) \
  (NORM(shifted_re, im) * (NORM(shifted_re, im) + (shifted_re)) < 0.25f * (im) * (im))
#define IS_KNOWN_INTERIOR(re, im) (IN_CARDIOID_AT((re)-0.25f, im) || NORM((re) + 1.0f, im) < 0.0625f)

// The same for pixels far smaller than a float's rounding, so with a margin for it. x counts from the cusp.
#define IS_SURELY_INTERIOR(x, y)                                                                 \
  (NORM(x, y) * (NORM(x, y) * 1.00001f + (x) + ABS(x) * 1e-5f) + 1e-30f < 0.249997f * (y) * (y) || \
   NORM((x) + 1.25f, y) < 0.062499f)
