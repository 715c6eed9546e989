// Turns one sample's tally into the values of its channels. As colour/channels/tally.h, but for scalars only.

#include "colour/channels/tally.h"

#define DECLARE_READING(slot, bits, name) float name;

STRUCT(Readings) {
  float count;
  float distance_x;
  float distance_y;
  EACH_STATISTIC(DECLARE_READING)
  float atom;
  float period;
  float multiplier_re;
  float multiplier_im;
};

// Lists the readings in the order of their planes.
#define EACH_READING(TAKE)                 \
  TAKE(CHANNEL_COUNT, count)               \
  TAKE(CHANNEL_DISTANCE, distance_x)       \
  TAKE(CHANNEL_DISTANCE, distance_y)       \
  TAKE(CHANNEL_STRIPE, stripe)             \
  TAKE(CHANNEL_TRIANGLE, triangle)         \
  TAKE(CHANNEL_TRAP, trap)                 \
  TAKE(CHANNEL_ANGLE, angle)               \
  TAKE(CHANNEL_ATOM, atom)                 \
  TAKE(CHANNEL_PERIOD, period)             \
  TAKE(CHANNEL_MULTIPLIER, multiplier_re)  \
  TAKE(CHANNEL_MULTIPLIER, multiplier_im)  \
  TAKE(CHANNEL_LAYER1, layer1)             \
  TAKE(CHANNEL_LAYER2, layer2)             \
  TAKE(CHANNEL_LAYER3, layer3)             \
  TAKE(CHANNEL_LAYER4, layer4)             \
  TAKE(CHANNEL_LAYER5, layer5)             \
  TAKE(CHANNEL_LAYER6, layer6)             \
  TAKE(CHANNEL_LAYER7, layer7)             \
  TAKE(CHANNEL_LAYER8, layer8)

#define CLEAR_READING(bits, name) readings.name = 0.0f;

FUNCTION Readings no_readings() {
  Readings readings;
  EACH_READING(CLEAR_READING)
  return readings;
}

#define READ_TRAPPED(slot, bits, name)                                                             \
  if (WANTS(bits) && ACCUMULATOR(slot, rules.name) == ACCUMULATE_LEAST && rules.name.rate == 0.0f) \
    readings.name = tally.name.value;

FUNCTION Readings trapped_readings(TallyRules rules, Tally tally) {
  Readings readings = no_readings();
  EACH_STATISTIC(READ_TRAPPED)
  if (WANTS(CHANNEL_ATOM)) readings.atom = AS(float, tally.atom.found);
  if (WANTS(TALLY_CYCLE) && has_settled(tally.cycle)) {
    readings.period = AS(float, tally.cycle.period);
    // An orbit that is still closing in gives a rough one.
    float re = clamp(tally.cycle.multiplier_re, -2.0f, 2.0f);
    float im = clamp(tally.cycle.multiplier_im, -2.0f, 2.0f);
    float inverse = INVERSE_SQRT(max(NORM(re, im), 1.0f));
    readings.multiplier_re = re * inverse;
    readings.multiplier_im = im * inverse;
  }
  return readings;
}

FUNCTION float value_gathered(int accumulator, Gathered gathered) {
  if (accumulator == ACCUMULATE_LEAST) return gathered.value;
  return gathered.weight > 0.0f ? gathered.value / max(gathered.weight, 1.0f) : MEAN_OF_NOTHING;
}

FUNCTION float with_last_term(int accumulator, float rate, Gathered gathered, float term, float share) {
  if (accumulator == ACCUMULATE_LAST) return term;
  if (accumulator == ACCUMULATE_LATEST) return gathered.value;
  float before = value_gathered(accumulator, gathered);
  return before + share * (value_gathered(accumulator, with_term(accumulator, rate, gathered, term)) - before);
}

#define READ_STATISTIC(slot, bits, name)                                                         \
  if (WANTS(bits))                                                                               \
    readings.name = with_last_term(ACCUMULATOR(slot, rules.name), rules.name.rate, tally.name, \
                                   TERM(slot, rules.name, plain, u, tally), share);

// `z` is the orbit's last point, which counts by that share, from 0 to 1.
FUNCTION Readings last_readings(TallyRules rules, Tally tally, Wide z, float share) {
  share = BITS_OF(share) < 0x80000000u ? min(share, 1.0f) : 0.0f;
  Readings readings = no_readings();
  Wide plain = in_units(z, 0);
  Wide u = direction_of(z);
  EACH_STATISTIC(READ_STATISTIC)
  if (WANTS(CHANNEL_ATOM)) readings.atom = AS(float, tally.atom.found);
  return readings;
}

// The readings of an escaped orbit of z^2 + c. `z` is the first point past the escape radius, normalised.
FUNCTION Readings escaped_readings(TallyRules rules, Tally tally, Wide z) {
  float log2_digits = log2(NORM(z.re, z.im));
  float log2_norm = max(log2_digits + AS(float, 2 * z.exponent), 1e-6f);
  // The last point counts in full at the radius, and not at all where the one before it was there.
  Readings readings = last_readings(rules, tally, z, log2(2.0f * log2(ESCAPE_NORM) / log2_norm));
  if (WANTS(CHANNEL_DISTANCE)) {
    Wide by = tidied_number(tally.derivative);
    Wide right = product(by, wide(rules.right_re, rules.right_im, 0));
    Wide down = product(by, wide(rules.down_re, rules.down_im, 0));
    float x = MUL_ADD(right.re, z.re, right.im * z.im) + 1e-18f;
    float y = MUL_ADD(down.re, z.re, down.im * z.im);
    float inverse = INVERSE_SQRT(max(NORM(x, y), 1e-36f));
    float log2_size = log2_digits + log2(0.34657359f * log2_norm * inverse) +
                      AS(float, z.exponent - (by.exponent + rules.axes_exponent));
    float size = exp2(clamp(log2_size, -60.0f, 60.0f));
    readings.distance_x = x * inverse * size;
    readings.distance_y = y * inverse * size;
  }
  return readings;
}

// The readings of any other formula, from the results of its `end` routine. The gradient is per pixel, and one that
// has overflowed means that the set is very near.
FUNCTION Readings ended_readings(TallyRules rules, Tally tally, Wide z, float share, float extra_steps, Wide gradient) {
  Readings readings = last_readings(rules, tally, z, share);
  readings.count = extra_steps;
  if (WANTS(CHANNEL_DISTANCE)) {
    bool is_finite = max(BITS_OF(gradient.re) & 0x7fffffffu, BITS_OF(gradient.im) & 0x7fffffffu) < 0x7f800000u;
    gradient = is_finite ? tidied_number(wide(gradient.re + 1e-30f, gradient.im, 0)) : wide(1.0f, 0.0f, 60);
    float inverse = power_of_two(clamp(-gradient.exponent, -59, 59)) / max(NORM(gradient.re, gradient.im), 1.0f);
    readings.distance_x = gradient.re * inverse;
    readings.distance_y = gradient.im * inverse;
  }
  return readings;
}
