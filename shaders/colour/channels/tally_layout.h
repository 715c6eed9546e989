// What the host and the kernels agree on about tallies. Valid GLSL, OpenCL C and C++.
//
// A *tally* is what a sample keeps of its orbit so far, for the channels of its task.

#include "scene/channel.h"

// Beside the channels' bits: the tally keeps the derivative for the distance. Other formulas than z^2 + c have
// theirs in their own state.
#define TALLY_DERIVATIVE 0x10000u
#define TALLY_CYCLE (CHANNEL_PERIOD | CHANNEL_MULTIPLIER)
// These look at every point of an orbit, even if it is skipped.
#define TALLY_POINTS (CHANNEL_STRIPE | CHANNEL_TRIANGLE | CHANNEL_TRAP | CHANNEL_ATOM | TALLY_CYCLE)

// TrapShape. A point is a ring of no radius.
#define TRAP_LINE 1
#define TRAP_CROSS 2

// A task's settings. 64 bytes, so that all three languages lay out what follows it alike.
struct TallyRules {
  // From one sample to the next, in units of 2^axes_exponent.
  float right_re;
  float right_im;
  float down_re;
  float down_im;
  int axes_exponent;
  int c_exponent;     // 0, or that of zero where c is the same for all samples
  float constant_re;  // the c of the reference, or of the Julia set
  float constant_im;
  float decay;  // of the weights in a mean, with each step
  int trap_shape;
  float trap_re;
  float trap_im;
  float trap_cosine;
  float trap_sine;
  float trap_radius;
  float trap_fade;
};

// The members of a Tally, each with the bits that need it. A tally in memory is those words that are needed, in
// this order. A skip's ends before the derivative.
#define TALLY_WORDS(FLOAT, INT)                \
  FLOAT(CHANNEL_STRIPE, stripe.total)          \
  FLOAT(CHANNEL_STRIPE, stripe.weight)         \
  FLOAT(CHANNEL_TRIANGLE, triangle.total)      \
  FLOAT(CHANNEL_TRIANGLE, triangle.weight)     \
  FLOAT(CHANNEL_TRIANGLE, c_re)                \
  FLOAT(CHANNEL_TRIANGLE, c_im)                \
  FLOAT(CHANNEL_TRIANGLE, c_size)              \
  FLOAT(CHANNEL_TRAP, trap)                    \
  FLOAT(CHANNEL_ATOM, atom.nearest.re)         \
  FLOAT(CHANNEL_ATOM, atom.nearest.im)         \
  INT(CHANNEL_ATOM, atom.nearest.exponent)     \
  INT(CHANNEL_ATOM, atom.found)                \
  INT(CHANNEL_ATOM, atom.steps)                \
  FLOAT(TALLY_CYCLE, cycle.mark.re)            \
  FLOAT(TALLY_CYCLE, cycle.mark.im)            \
  INT(TALLY_CYCLE, cycle.mark.exponent)        \
  INT(TALLY_CYCLE, cycle.line)                 \
  INT(TALLY_CYCLE, cycle.age)                  \
  INT(TALLY_CYCLE, cycle.steps)                \
  INT(TALLY_CYCLE, cycle.period)               \
  FLOAT(CHANNEL_MULTIPLIER, cycle.growth.re)   \
  FLOAT(CHANNEL_MULTIPLIER, cycle.growth.im)   \
  INT(CHANNEL_MULTIPLIER, cycle.growth.exponent) \
  FLOAT(CHANNEL_MULTIPLIER, cycle.multiplier_re) \
  FLOAT(CHANNEL_MULTIPLIER, cycle.multiplier_im) \
  FLOAT(TALLY_DERIVATIVE, derivative.re)       \
  FLOAT(TALLY_DERIVATIVE, derivative.im)       \
  INT(TALLY_DERIVATIVE, derivative.exponent)

#define TALLY_OF_SKIPS(bits) ((bits) & ~(CHANNEL_DISTANCE | TALLY_DERIVATIVE))
// Counts in a tally stop here, so that the sum of two fits.
#define TALLY_MOST_STEPS 0x3fffffff
