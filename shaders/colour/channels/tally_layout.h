// What the host and the kernels agree on about tallies. Valid GLSL, OpenCL C and C++.
//
// A *tally* is what a sample keeps of its orbit so far, for the channels of its task.

#include "scene/channel.h"

// Beside the channels' bits: the tally keeps the derivative for the distance. Other formulas than z^2 + c have
// theirs in their own state.
#define TALLY_DERIVATIVE 0x80000u
#define TALLY_CYCLE (CHANNEL_PERIOD | CHANNEL_MULTIPLIER)
// The channels that look at every point of an orbit, even if it is skipped.
#define TALLY_POINTS (CHANNEL_STRIPE | CHANNEL_TRIANGLE | CHANNEL_TRAP | CHANNEL_LAYERS | CHANNEL_ATOM | TALLY_CYCLE)
// The channels that may read c.
#define TALLY_C (CHANNEL_TRIANGLE | CHANNEL_LAYERS)

// Each statistic's slot, its channel, and its name in TallyRules, Tally and Readings.
#define EACH_STATISTIC(DO)          \
  DO(0, CHANNEL_STRIPE, stripe)     \
  DO(1, CHANNEL_TRIANGLE, triangle) \
  DO(2, CHANNEL_TRAP, trap)         \
  DO(3, CHANNEL_ANGLE, angle)       \
  DO(4, CHANNEL_LAYER1, layer1)     \
  DO(5, CHANNEL_LAYER2, layer2)     \
  DO(6, CHANNEL_LAYER3, layer3)     \
  DO(7, CHANNEL_LAYER4, layer4)     \
  DO(8, CHANNEL_LAYER5, layer5)     \
  DO(9, CHANNEL_LAYER6, layer6)     \
  DO(10, CHANNEL_LAYER7, layer7)     \
  DO(11, CHANNEL_LAYER8, layer8)

// scene::Accumulator.
#define ACCUMULATE_MEAN 0
#define ACCUMULATE_LEAST 1
#define ACCUMULATE_LAST 2
#define ACCUMULATE_LATEST 3
// What they give before their first term.
#define MEAN_OF_NOTHING 0.5f
#define LEAST_OF_NOTHING 256.0f

// These two are multiples of 16 bytes, so that all three languages lay out what follows them alike.
struct StatisticRules {
  int accumulator;
  float rate;  // with each step, a mean's weights are multiplied by this, and a least grows by it
  float p1_re;
  float p1_im;
  float p2_re;
  float p2_im;
  float p3_re;
  float p3_im;
};

#define DECLARE_RULES(slot, bits, name) StatisticRules name;

// A task's settings.
struct TallyRules {
  // The step from one sample to the next, in units of 2^axes_exponent.
  float right_re;
  float right_im;
  float down_re;
  float down_im;
  int axes_exponent;
  int c_exponent;     // 0, or that of zero where c is the same for all samples
  float constant_re;  // the c of the reference, or of the Julia set
  float constant_im;
  EACH_STATISTIC(DECLARE_RULES)
};

// The members of a Tally, each with the bits that need it. A tally in memory is those words that are needed, in
// this order. A skip's ends before the derivative.
#define TALLY_WORDS(FLOAT, INT)                \
  FLOAT(CHANNEL_STRIPE, stripe.value)          \
  FLOAT(CHANNEL_STRIPE, stripe.weight)         \
  FLOAT(CHANNEL_TRIANGLE, triangle.value)      \
  FLOAT(CHANNEL_TRIANGLE, triangle.weight)     \
  FLOAT(CHANNEL_TRAP, trap.value)              \
  FLOAT(CHANNEL_LAYER1, layer1.value)          \
  FLOAT(CHANNEL_LAYER1, layer1.weight)         \
  FLOAT(CHANNEL_LAYER2, layer2.value)          \
  FLOAT(CHANNEL_LAYER2, layer2.weight)         \
  FLOAT(CHANNEL_LAYER3, layer3.value)          \
  FLOAT(CHANNEL_LAYER3, layer3.weight)         \
  FLOAT(CHANNEL_LAYER4, layer4.value)          \
  FLOAT(CHANNEL_LAYER4, layer4.weight)         \
  FLOAT(CHANNEL_LAYER5, layer5.value)          \
  FLOAT(CHANNEL_LAYER5, layer5.weight)         \
  FLOAT(CHANNEL_LAYER6, layer6.value)          \
  FLOAT(CHANNEL_LAYER6, layer6.weight)         \
  FLOAT(CHANNEL_LAYER7, layer7.value)          \
  FLOAT(CHANNEL_LAYER7, layer7.weight)         \
  FLOAT(CHANNEL_LAYER8, layer8.value)          \
  FLOAT(CHANNEL_LAYER8, layer8.weight)         \
  FLOAT(TALLY_C, c_re)                         \
  FLOAT(TALLY_C, c_im)                         \
  FLOAT(TALLY_C, c_size)                       \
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
