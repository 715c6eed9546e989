// Takes a sample through many periods of the cycle that the reference lingers at: see deep/laps/cycle_skips.hpp.
// Part of quadratic/perturbed.h.

#include "deep/cycle_index.h"

// What a cycle's skip costs, in fast steps.
#define CYCLE_SKIP_COST 32u

FUNCTION uint cycle_skip_at(LAUNCH_PARAMETERS, uint skip) {
  return launch.first_cycle_skip + skip * CYCLE_SKIP_ELEMENTS;
}

// The kernel's deep::attracts_at.
FUNCTION bool cycle_attracts_at(LAUNCH_PARAMETERS, Wide c) {
  Wide x = in_units(c, launch.attraction_unit);
  return c.exponent < launch.attraction_unit &&
         ATTRACTS(launch.attraction_re, launch.attraction_im, launch.attraction_bend, launch.attraction_level, x.re,
                  x.im, ABS(x.re) + ABS(x.im));
}

// How many of the skips fit, as Cycle::skips_fitting. The last count is the best guess.
FUNCTION uint cycle_skips_fitting(LAUNCH_PARAMETERS, uint guess, float log2_z, float log2_c, uint laps) {
  uint most = 0u;
  uint least = launch.cycle_skips + 1u;  // that is too many
  for (uint count = clamp(guess, 1u, launch.cycle_skips); most + 1u < least;) {
    uvec4 reach = ORBIT_WORDS(cycle_skip_at(LAUNCH_ARGUMENTS, count - 1u));
    if (log2_z < FLOAT_WITH_BITS(reach.x) && log2_c < FLOAT_WITH_BITS(reach.y) &&
        launch.cycle_laps << (count - 1u) <= laps) {
      most = count++;
    } else {
      least = count--;
    }
  }
  return most;
}

// `from` is the point that z is counted from, and `sample_z` the sum of the two, both from the cycle.
FUNCTION Walk past_cycle_skip(LAUNCH_PARAMETERS, Walk walk, uint skip, Wide from, Wide sample_z) {
  uint first = cycle_skip_at(LAUNCH_ARGUMENTS, skip);
  uvec4 reach = ORBIT_WORDS(first);
  Wide x = in_units(sample_z, AS(int, FLOAT_WITH_BITS(reach.x)));
  from = in_units(from, x.exponent);
  Wide p = wide(0.0f, 0.0f, 0);  // at `from`
  Wide secant = p;
  Wide t = p;
  Wide q = wide(0.0f, 0.0f, AS(int, reach.w));
  TALLIED(Wide secant_slope = p;)
  TALLIED(Wide q_slope = wide(0.0f, 0.0f, q.exponent - x.exponent);)
  for (uint element = CYCLE_SKIP_ELEMENTS - 1u; element > AS(uint, CYCLE_TERMS); --element) {
    vec4 terms = fast_point(LAUNCH_ARGUMENTS, first + element);
    COMPLEX_MUL_ADD(float, t.re, t.im, x.re, x.im, terms.z, terms.w)
    COMPLEX_MUL_ADD(float, t.re, t.im, x.re, x.im, terms.x, terms.y)
  }
  for (uint element = AS(uint, CYCLE_TERMS); element > 0u; --element) {
    vec4 terms = fast_point(LAUNCH_ARGUMENTS, first + element);
    TALLIED(COMPLEX_MUL_ADD(float, secant_slope.re, secant_slope.im, x.re, x.im, secant.re, secant.im))
    TALLIED(COMPLEX_MUL_ADD(float, q_slope.re, q_slope.im, x.re, x.im, q.re, q.im))
    COMPLEX_MUL_ADD(float, p.re, p.im, from.re, from.im, terms.x, terms.y)
    COMPLEX_MUL_ADD(float, secant.re, secant.im, x.re, x.im, p.re, p.im)
    COMPLEX_MUL_ADD(float, q.re, q.im, x.re, x.im, terms.z, terms.w)
  }
  Wide bend = product(t, in_units(walk.c, AS(int, FLOAT_WITH_BITS(reach.y))));
  q = wide(q.re + bend.re, q.im + bend.im, q.exponent);
#ifdef TALLY_BITS
  Wide run = in_units(walk.z, x.exponent);
  COMPLEX_MUL_ADD(float, secant_slope.re, secant_slope.im, run.re, run.im, secant.re, secant.im)
  walk.tally = carried(launch.rules, walk.tally, multiply_add(q_slope, walk.c, secant_slope),
                       wide(q.re + bend.re, q.im + bend.im, q.exponent));
#endif
  if (walk.position == CYCLE_POSITION && NORM(secant.re, secant.im) <= CAPTURING_FACTOR_NORM &&
      NORM(x.re, x.im) <= CAPTURED_X_NORM) {
    walk.state = STATE_PERIODIC;
  }
  walk.z = normalised(multiply_add(walk.z, secant, product(q, walk.c)));
  walk.steps += reach.z;
  walk.work += CYCLE_SKIP_COST;
  return walk;
}

// Takes the longest skip that fits and pays, if any does. `point` is the reference's, unless the walk is counted
// from the cycle. It may come to be so here, and rebases where that no longer serves.
FUNCTION Walk try_cycle_skips(LAUNCH_PARAMETERS, Walk walk, Wide point) {
  bool has_joined = walk.position == CYCLE_POSITION;
  Wide from = in_units(point, launch.cycle_exponent);
  from.re = has_joined ? 0.0f : from.re - launch.cycle_re - launch.cycle_re_rest;
  from.im = has_joined ? 0.0f : from.im - launch.cycle_im - launch.cycle_im_rest;
  bool is_near = has_joined || NORM(from.re, from.im) < 64.0f;
  from = normalised(from);
  Wide sample_z = normalised(sum(from, walk.z));
  bool joins = has_joined ||
               (log2_of(sample_z) < log2_of(walk.z) && walk.z.exponent + CYCLE_JOINING_BITS >= launch.cycle_exponent);
  bool is_in_run = walk.position - launch.run_first < launch.run_end - launch.run_first;
  if (!is_near || !(joins || (is_in_run && walk.z.exponent + CYCLE_SKIPPING_BITS >= from.exponent))) return walk;

  if (joins) from = wide(0.0f, 0.0f, ZERO_EXPONENT);
  walk.cycle_skips = cycle_skips_fitting(LAUNCH_ARGUMENTS, walk.cycle_skips, max(log2_of(from), log2_of(sample_z)),
                                         log2_of(walk.c), joins ? 0xffffffffu : launch.run_end - walk.position);
  if (walk.cycle_skips > 0u) {
    if (joins) walk.z = sample_z;
    walk.position = joins ? CYCLE_POSITION : walk.position + (launch.cycle_laps << (walk.cycle_skips - 1u));
    walk = past_cycle_skip(LAUNCH_ARGUMENTS, walk, walk.cycle_skips - 1u, from, sample_z);
    if (joins) walk = watch_for_cycle(LAUNCH_ARGUMENTS, walk);
  } else if (has_joined) {
    walk.z = normalised(sum(wide(launch.cycle_re, launch.cycle_im, launch.cycle_exponent), walk.z));
    walk.position = 0u;
  }
  return walk;
}
