// How samples use the skips of a cycle. Valid GLSL, OpenCL C and C++.

// How many terms a cycle's skip has in its polynomials p and q, and in t.
#define CYCLE_TERMS 20
#define CYCLE_BEND_TERMS 12
// On a device a skip is this many elements after the orbit: its radii, steps and exponent, a term of p and q in
// each of the next, and then two terms of t in each.
#define CYCLE_SKIP_ELEMENTS 27u

// The position of a sample that has joined the cycle: it is counted from the cycle's point.
#define CYCLE_POSITION 0xfffffffeu
// A sample that is nearer to the cycle than to the reference joins it, but only once its z is within this many
// bits of the cycle's point. Until then the rounding of the reference's point would cost it too many digits.
#define CYCLE_JOINING_BITS 5
// Where z is this many bits below the reference's distance from the cycle, the orbit's own skips are longer.
#define CYCLE_SKIPPING_BITS 12

// A skip that halves z near the middle of its disc maps that part into itself, so a sample there never leaves.
#define CAPTURING_FACTOR_NORM 0.25f
#define CAPTURED_X_NORM (1.0f / 256.0f)

// Whether an Attraction holds at x. Its slope has the size 1, and may be wrong from the 16th bit on.
#define ATTRACTS(slope_re, slope_im, bend, level, x_re, x_im, size_of_x) \
  ((slope_re) * (x_re) - (slope_im) * (x_im) + ((bend) * (size_of_x) + 1.53e-5f) * (size_of_x) < (level))
