// How a kernel keeps a sample's tally between launches, and writes its channels. The host defines TALLY_BITS
// only for a task that has any, and what is TALLIED is left out of every other kernel.

#include "numeric/wide.h"
#include "devices/pixel.h"

#ifndef TALLY_BITS

#define TALLIED(text)
#define MAY_STOP(tally) true

#else

#define TALLIED(text) text
// An orbit that is known to repeat goes on until its tally has seen the period too.
#define MAY_STOP(tally) (!WANTS(TALLY_CYCLE) || has_settled((tally).cycle))
#define WANTS(bits) ((TALLY_BITS & (bits)) != 0u)

#include "colour/channels/readings.h"

#define LOAD_WORD(bits, member, convert) \
  if (WANTS(bits)) {                     \
    uint word = SOURCE[place];           \
    tally.member = convert(word);        \
    place += stride;                     \
  }
#define INT_WITH_BITS(word) AS(int, word)
#define LOAD_FLOAT(bits, member) LOAD_WORD((bits) & LOADED_BITS, member, FLOAT_WITH_BITS)
#define LOAD_INT(bits, member) LOAD_WORD((bits) & LOADED_BITS, member, INT_WITH_BITS)

#define SOURCE saved_tallies
#define LOADED_BITS TALLY_BITS

// `c` is the sample's, from zero.
FUNCTION Tally take_tally(LAUNCH_PARAMETERS, Pixel pixel, float c_re, float c_im) {
  Tally tally = fresh_tally(launch.rules, c_re, c_im, HAS_FLAG(LAUNCH_JULIA) ? 0 : 1);
  if (pixel.resumes) {
    uint place = pixel.index;
    uint stride = GRID_SAMPLES;
    TALLY_WORDS(LOAD_FLOAT, LOAD_INT)
  }
  return tally;
}

#undef SOURCE
#undef LOADED_BITS
#define SOURCE skip_tallies
#define LOADED_BITS TALLY_OF_SKIPS(TALLY_BITS)

FUNCTION Tally past_skip(LAUNCH_PARAMETERS, Tally own, uint skip, uint steps) {
  Tally tally = own;
  uint place = skip * SKIP_WORDS;
  uint stride = 1u;
  TALLY_WORDS(LOAD_FLOAT, LOAD_INT)
  return skipped_over(launch.rules, own, tally, AS(int, steps));
}

// The tally of a sample that follows a reference. `c` is its offset from the reference.
FUNCTION Tally take_perturbed_tally(LAUNCH_PARAMETERS, Pixel pixel, Wide c) {
  c = in_units(c, 0);
  return take_tally(LAUNCH_ARGUMENTS, pixel, launch.rules.constant_re + c.re, launch.rules.constant_im + c.im);
}

// A fresh tally is past the step from zero.
FUNCTION bool starts_from_zero(LAUNCH_PARAMETERS, Pixel pixel) {
  return !pixel.resumes && !HAS_FLAG(LAUNCH_JULIA);
}

#define STORE_WORD(bits, destination, value) \
  if (WANTS(bits)) {                         \
    destination[place] = value;              \
    place += GRID_SAMPLES;                   \
  }
#define STORE_READING(bits, name) STORE_WORD(bits, planes, readings.name)
#define SAVE_FLOAT(bits, member) STORE_WORD(bits, saved_tallies, BITS_OF(tally.member))
#define SAVE_INT(bits, member) STORE_WORD(bits, saved_tallies, AS(uint, tally.member))

FUNCTION void store_readings(LAUNCH_PARAMETERS, Pixel pixel, Readings readings) {
#ifdef WARPED
  if (WANTS(CHANNEL_DISTANCE)) {
    DECLARE_PLACE(pixel.index % launch.width, pixel.index / launch.width)
    Pair in_pixels = warped_distance(warped(launch.warp, AS(float, across), AS(float, down)),
                                     pair(readings.distance_x, readings.distance_y));
    readings.distance_x = in_pixels.x;
    readings.distance_y = in_pixels.y;
  }
#endif
  uint place = pixel.index;
  EACH_READING(STORE_READING)
}

FUNCTION void store_trapped(LAUNCH_PARAMETERS, Pixel pixel, Tally tally) {
  store_readings(LAUNCH_ARGUMENTS, pixel, trapped_readings(launch.rules, tally));
}

FUNCTION void save_tally(LAUNCH_PARAMETERS, Pixel pixel, Tally tally) {
  store_trapped(LAUNCH_ARGUMENTS, pixel, tally);
  uint place = pixel.index;
  TALLY_WORDS(SAVE_FLOAT, SAVE_INT)
}

#endif
