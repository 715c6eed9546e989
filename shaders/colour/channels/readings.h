// Turns one sample's tally into the values of its channels. As colour/channels/tally.h, but for scalars only.

#include "colour/channels/tally.h"

STRUCT(Readings) {
  float count;
  float distance_x;
  float distance_y;
  float stripe;
  float triangle;
  float trap;
  float angle;
  float atom;
  float period;
  float multiplier_re;
  float multiplier_im;
};

// In the order of their planes.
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
  TAKE(CHANNEL_MULTIPLIER, multiplier_im)

#define CLEAR_READING(bits, name) readings.name = 0.0f;

FUNCTION Readings no_readings() {
  Readings readings;
  EACH_READING(CLEAR_READING)
  return readings;
}

FUNCTION Readings trapped_readings(TallyRules rules, Tally tally) {
  Readings readings = no_readings();
  if (WANTS(CHANNEL_TRAP) && rules.trap_fade == 0.0f) readings.trap = tally.trap;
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

FUNCTION float blended_mean(Mean before, Mean after, float share) {
  float older = before.total / max(before.weight, 1.0f);
  return 0.5f + older + share * (after.total / after.weight - older);
}

// `z` is the orbit's last point, which counts by that share, from 0 to 1.
FUNCTION Readings last_readings(TallyRules rules, Tally tally, Wide z, float share) {
  share = BITS_OF(share) < 0x80000000u ? min(share, 1.0f) : 0.0f;
  Readings readings = no_readings();
  if (WANTS(CHANNEL_STRIPE | CHANNEL_TRIANGLE | CHANNEL_TRAP)) {
    Tally whole = noted(rules, tally, z, 0);
    if (WANTS(CHANNEL_STRIPE)) readings.stripe = blended_mean(tally.stripe, whole.stripe, share);
    if (WANTS(CHANNEL_TRIANGLE)) readings.triangle = blended_mean(tally.triangle, whole.triangle, share);
    if (WANTS(CHANNEL_TRAP)) readings.trap = tally.trap + share * (whole.trap - tally.trap);
  }
  if (WANTS(CHANNEL_ANGLE)) {
    float turns = ATAN2(z.im, z.re) * 0.15915494f;
    readings.angle = turns - floor(turns);
  }
  if (WANTS(CHANNEL_ATOM)) readings.atom = AS(float, tally.atom.found);
  return readings;
}

// Of z^2 + c. `z` is the first point past the escape radius, normalised.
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

// Of any other formula, from the results of its end. The gradient is per pixel, and one that has overflowed
// means that the set is very near.
FUNCTION Readings ended_readings(TallyRules rules, Tally tally, Wide z, float share, float extra_steps, Wide gradient) {
  Readings readings = last_readings(rules, tally, z, share);
  readings.count = extra_steps;
  if (WANTS(CHANNEL_DISTANCE)) {
    bool is_finite = exponent_of(gradient.re, 0.0f) < 128 && exponent_of(gradient.im, 0.0f) < 128;
    gradient = is_finite ? tidied_number(wide(gradient.re + 1e-30f, gradient.im, 0)) : wide(1.0f, 0.0f, 60);
    float inverse = power_of_two(clamp(-gradient.exponent, -59, 59)) / max(NORM(gradient.re, gradient.im), 1.0f);
    readings.distance_x = gradient.re * inverse;
    readings.distance_y = gradient.im * inverse;
  }
  return readings;
}
