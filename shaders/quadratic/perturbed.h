// Perturbation at any depth in floats, one sample to a thread. docs/methods.md derives it.
//
// A sample goes back and forth between two loops. The wide one keeps an exponent beside z, and takes single
// steps and skips. The fast one takes blocks of bare float steps while z is too large to skip. A launch ends
// only between rounds of both, so where it ends changes no result.

#include "quadratic/orbit.h"
#include "devices/tallies.h"

#define WIDE_MOVES 64u
#define FAST_BLOCKS 32u
#define BLOCK_STEPS 8u
// The costs of moves, in fast steps.
#define STEP_COST 8u
#define PROBE_COST 4u
#define SKIP_COST 8u

// The fast loop starts from |z| = 2^FAST_EXPONENT, and hands back below |z|^2 = SKIP_NORM.
#define FAST_EXPONENT (-30)
#define SKIP_NORM 1e-12f
// A block stands if it ends with |z|^2 between 2^-112 and 2^11: then nothing in it underflowed or escaped.
#define BLOCK_STANDS(norm) (BITS_OF(norm) - 0x07800000u < 0x45000000u - 0x07800000u)

#ifdef LAPS
#define WITH_LAPS(value, otherwise) (value)
#else
#define WITH_LAPS(value, otherwise) (otherwise)
#endif

#define NO_SKIP 0xffffffffu
#define NO_POSITION 0xffffffffu

// What a walk does next. From STATE_AT_LIMIT on it is over.
#define STATE_WIDE 0u
#define STATE_CAREFUL 1u  // a round of only wide moves
#define STATE_FAST 2u
#define STATE_AT_LIMIT 3u
#define STATE_ESCAPED 4u
#define STATE_PERIODIC 5u

// One sample's way along the orbit, in one launch.
STRUCT(Walk) {
  uint state;
  uint index;  // of the sample
  Wide c;
  Wide z;  // from the orbit's point at `position`; once escaped, from zero
  uint position;
  uint steps;
  uint max_steps;
  uint work;  // in fast steps
  Replay replay;
  SavedPoint seen;
  uint next_snapshot;
#ifdef CYCLE
  uint cycle_skips;  // how many fitted last
#endif
  TALLIED(Tally tally;)
  TALLIED(uint is_at_zero;)  // no bool, which would pad it: see Fixed
};

FUNCTION SavedPoint point_of(Walk walk) {
  SavedPoint point;
  point.re = walk.z.re;
  point.im = walk.z.im;
  point.exponent = walk.z.exponent;
  point.position = walk.position;
  return point;
}

FUNCTION Walk placed_at(Walk walk, SavedPoint point) {
  walk.z = wide(point.re, point.im, point.exponent);
  walk.position = point.position;
  return walk;
}

FUNCTION Walk start_walk(LAUNCH_PARAMETERS, Pixel pixel) {
  bool julia = HAS_FLAG(LAUNCH_JULIA);
  Walk walk;
  walk.state = STATE_WIDE;
  walk.index = pixel.index;
  walk.c = normalised(wide(julia ? 0.0f : pixel.re, julia ? 0.0f : pixel.im, launch.exponent));
  walk.z = wide(julia ? pixel.re : 0.0f, julia ? pixel.im : 0.0f, launch.exponent);
  walk.position = launch.orbit_start;
  if (pixel.resumes) {
    SavedPoint point = saved[pixel.index];
    walk = placed_at(walk, point);
  }
  walk.steps = 0u;
  walk.max_steps = pixel.remaining;
  walk.work = 0u;
  walk.replay.position = 0u;
  walk.replay.re.x = walk.replay.re.y = walk.replay.im.x = walk.replay.im.y = 0u;
  walk.seen = point_of(walk);
  walk.seen.position = NO_POSITION;
  walk.next_snapshot = 0u;
#ifdef CYCLE
  walk.cycle_skips = 0u;
#endif
  TALLIED(walk.tally = take_perturbed_tally(LAUNCH_ARGUMENTS, pixel, walk.c);)
  TALLIED(walk.is_at_zero = starts_from_zero(LAUNCH_ARGUMENTS, pixel) ? 1u : 0u;)
  return walk;
}

FUNCTION bool is_surely_interior(LAUNCH_PARAMETERS, Wide c) {
  float from_cusp_x = launch.reference_x + in_units(c, 0).re;
  float from_cusp_y = launch.reference_y + in_units(c, 0).im;
  return HAS_FLAG(LAUNCH_TESTS_INTERIOR) && IS_SURELY_INTERIOR(from_cusp_x, from_cusp_y);
}

// Brent's method on the whole state: a sample that repeats it will never escape.
FUNCTION Walk watch_for_cycle(LAUNCH_PARAMETERS, Walk walk) {
  if (walk.z.re == walk.seen.re && walk.z.im == walk.seen.im && walk.position == walk.seen.position &&
      walk.z.exponent == walk.seen.exponent && HAS_FLAG(LAUNCH_SHORTCUTS)) {
    walk.state = STATE_PERIODIC;
  }
  if (walk.work >= walk.next_snapshot) {
    walk.seen = point_of(walk);
    walk.next_snapshot = walk.work + walk.work / 2u;
  }
  return walk;
}

// The same for z at the end of each circuit of the reference, with a tolerance. A circuit may outlast a launch, so
// this watch is kept in a buffer: an earlier z, and the number of circuits.
FUNCTION bool circuit_repeats(LAUNCH_PARAMETERS, uint index, Wide z) {
  uvec2 digits = scratch[2u * index];
  uvec2 rest = scratch[2u * index + 1u];
  Wide seen =
      in_units(wide(FLOAT_WITH_BITS(digits.x), FLOAT_WITH_BITS(digits.y), AS(int, rest.x)), z.exponent);
  float tolerance = power_of_two(launch.circuit_tolerance_exponent - z.exponent);
  bool repeats = rest.y > 0u && ABS(z.re - seen.re) + ABS(z.im - seen.im) < tolerance;
  if ((rest.y & (rest.y - 1u)) == 0u) {
    digits.x = BITS_OF(z.re);
    digits.y = BITS_OF(z.im);
    rest.x = AS(uint, z.exponent);
  }
  ++rest.y;
  scratch[2u * index] = digits;
  scratch[2u * index + 1u] = rest;
  return repeats;
}

// z <- a (1 + q z' + s c') z + (b + t c') c
FUNCTION Wide skipped(Wide z, Wide c, PackedSkip skip) {
  ivec4 rest = skip.t_and_exponents;
  Wide bend = in_units(z, AS(int, FLOAT_WITH_BITS(skip.reach.x)));
  Wide slope = in_units(c, AS(int, FLOAT_WITH_BITS(skip.reach.y)));
  Wide cross_term = product(slope, wide(skip.q_and_s.z, skip.q_and_s.w, 0));
  COMPLEX_MUL_ADD(float, bend.re, bend.im, skip.q_and_s.x, skip.q_and_s.y, cross_term.re, cross_term.im)
  // The one is added last, so that the corrections are not rounded to its size.
  COMPLEX_MUL_ADD(float, bend.re, bend.im, skip.a_and_b.x, skip.a_and_b.y, skip.a_and_b.x, skip.a_and_b.y)
  COMPLEX_MUL_ADD(float, slope.re, slope.im, FLOAT_WITH_BITS(AS(uint, rest.x)),
                  FLOAT_WITH_BITS(AS(uint, rest.y)), skip.a_and_b.z, skip.a_and_b.w)
  return multiply_add(z, wide(bend.re, bend.im, rest.z), product(c, wide(slope.re, slope.im, rest.w)));
}

#ifdef TALLY_BITS
FUNCTION Tally carried_by_skip(TallyRules rules, Tally tally, Wide z, Wide c, PackedSkip skip) {
  ivec4 rest = skip.t_and_exponents;
  int z_unit = AS(int, FLOAT_WITH_BITS(skip.reach.x));
  int c_unit = AS(int, FLOAT_WITH_BITS(skip.reach.y));
  Wide a = wide(skip.a_and_b.x, skip.a_and_b.y, rest.z);
  Wide b = wide(skip.a_and_b.z, skip.a_and_b.w, rest.w);
  Wide q = wide(skip.q_and_s.x, skip.q_and_s.y, -z_unit);
  Wide s = wide(skip.q_and_s.z, skip.q_and_s.w, -c_unit);
  Wide t = wide(FLOAT_WITH_BITS(AS(uint, rest.x)), FLOAT_WITH_BITS(AS(uint, rest.y)), rest.w - c_unit);
  return carried_by_series(rules, tally, a, b, q, s, t, z, c);
}
#endif

// Only a lap or a cycle's skip takes a walk past its limit.
FUNCTION uint steps_left(Walk walk) {
  return walk.max_steps - WITH_LAPS(min(walk.steps, walk.max_steps), walk.steps);
}

#ifdef CYCLE
#include "quadratic/cycle.h"
#endif

// The shortest skip of a lap is taken however few steps are left, since nothing else leads to its end.
FUNCTION bool fits(Walk walk, uvec4 reach, uint link) {
  return log2_of(walk.z) < FLOAT_WITH_BITS(reach.x) && log2_of(walk.c) < FLOAT_WITH_BITS(reach.y) &&
         ((reach.z & ~SHORTEST_SKIP) <= steps_left(walk) ||
          WITH_LAPS(STARTS_LAP(link) && reach.z >= SHORTEST_SKIP, false));
}

// Takes the longest skip that is accurate, if any is, as OrbitTable::find does.
FUNCTION Walk try_skips(LAUNCH_PARAMETERS, Walk walk, uint link) {
  uint found = NO_SKIP;
  // Nothing that is loaded in this loop may be used after it: llvmpipe gives zeros to lanes that left early.
  for (uint index = FIRST_SKIP_OF(link);; ++index) {
    uvec4 reach = SKIP_REACH(index);
    walk.work += PROBE_COST;
    if (fits(walk, reach, link)) {
      found = index;
      break;
    }
    if (reach.z >= SHORTEST_SKIP) break;
  }
  if (found == NO_SKIP) return walk;
  PackedSkip skip = SKIP_AT(found);
  TALLIED(walk.tally = carried_by_skip(launch.rules, walk.tally, walk.z, walk.c, skip);)
  TALLIED(walk.tally = past_skip(LAUNCH_ARGUMENTS, walk.tally, found, skip.reach.z & ~SHORTEST_SKIP);)
  walk.z = normalised(skipped(walk.z, walk.c, skip));
  walk.position = skip.reach.w;
  walk.steps += skip.reach.z & ~SHORTEST_SKIP;
  walk.work += SKIP_COST;
  return walk;
}

FUNCTION uint blocks_possible(LAUNCH_PARAMETERS, Walk walk) {
  return min(steps_left(walk), head_left(LAUNCH_ARGUMENTS, walk.position)) / BLOCK_STEPS;
}

// Tests for escape, rebases if that is due, takes a step, and then a skip if one starts there.
FUNCTION Walk wide_move(LAUNCH_PARAMETERS, Walk walk) {
#ifdef CYCLE
  if (steps_left(walk) > 0u) {
    uint before = walk.steps;
    uint known = walk.position == CYCLE_POSITION ? 0u : walk.position;
    walk.replay = replayed_to(LAUNCH_ARGUMENTS, walk.replay, known);
    walk = try_cycle_skips(LAUNCH_ARGUMENTS, walk, point_at(LAUNCH_ARGUMENTS, walk.replay, known).z);
    if (walk.steps != before) return walk;
  } else if (walk.position == CYCLE_POSITION) {
    walk.state = STATE_AT_LIMIT;
    return walk;
  }
#endif
  walk.replay = replayed_to(LAUNCH_ARGUMENTS, walk.replay, walk.position);
  OrbitPoint point = point_at(LAUNCH_ARGUMENTS, walk.replay, walk.position);
  int unit = max(walk.z.exponent, exponent_of(point.z.re, point.z.im) + point.z.exponent);
  Wide reference = in_units(point.z, unit);
  Wide delta = in_units(walk.z, unit);
  Wide full = wide(reference.re + delta.re, reference.im + delta.im, unit);
  float norm = NORM(full.re, full.im);
  bool escaped = unit >= 6 && norm * power_of_two(2 * unit) > ESCAPE_NORM;
  if (escaped || steps_left(walk) == 0u) {
    walk.state = escaped ? STATE_ESCAPED : STATE_AT_LIMIT;
    if (escaped) walk.z = full;
    return walk;
  }

  TALLIED(if (walk.is_at_zero == 0u) walk.tally = squared(launch.rules, walk.tally, normalised(full));)
  TALLIED(walk.is_at_zero = 0u;)
  Wide factor = wide(PERTURBED_FACTOR(2.0f * reference.re, delta.re),
                     PERTURBED_FACTOR(2.0f * reference.im, delta.im), unit);
  if (walk.position == launch.critical_end || walk.position == launch.orbit_end ||
      norm < NORM(delta.re, delta.im)) {
    if (HAS_FLAG(LAUNCH_WATCHES_CIRCUITS) && walk.position == launch.critical_end) {
      if (circuit_repeats(LAUNCH_ARGUMENTS, walk.index, full)) walk.state = STATE_PERIODIC;
    }
    walk.z = factor = full;
    walk.position = 0u;
    point.link = launch.first_link;
    point.next = 1u;
    walk = watch_for_cycle(LAUNCH_ARGUMENTS, walk);
  }
  walk.z = normalised(multiply_add(walk.z, factor, walk.c));
  walk.position = point.next;
  walk.work += STEP_COST;
  ++walk.steps;

  bool may_skip = HAS_SKIPS(point.link) && walk.z.exponent < LARGEST_SKIPPED_EXPONENT;
  uint stepped = walk.steps;
  if (may_skip) walk = try_skips(LAUNCH_ARGUMENTS, walk, point.link);
#ifdef LAPS
  // A sample that cannot skip a lap follows the first lap in its place, as if it had rebased before the step.
  if (STARTS_LAP(point.link) && walk.steps == stepped) {
    walk.z = normalised(multiply_add(normalised(point.z), normalised(point.z), walk.z));
    walk.position = 1u;
    walk = watch_for_cycle(LAUNCH_ARGUMENTS, walk);
    if (may_skip && HAS_SKIPS(launch.first_link)) walk = try_skips(LAUNCH_ARGUMENTS, walk, launch.first_link);
  }
#endif
  bool is_large = may_skip ? walk.steps == stepped && walk.z.exponent >= FAST_EXPONENT
                           : power_of_two(2 * walk.z.exponent) >= SKIP_NORM;
  if (is_large && walk.state == STATE_WIDE && blocks_possible(LAUNCH_ARGUMENTS, walk) > 0u) {
    walk.state = STATE_FAST;
  }
  return walk;
}

// Both z and c have the exponent 0 here.
FUNCTION SavedPoint fast_step(SavedPoint at, vec4 point, Wide c) {
  float times = 2.0f;
#ifdef LAPS
  // This loop always rebases at a lap. Where that would round z too much, the block is made to fail.
  if (STARTS_LAP(BITS_OF(point.w)) && 16.0f * NORM(at.re, at.im) < NORM(point.x, point.y)) at.re = REBASE_MARK;
#endif
  if (MUL_ADD(at.re, point.x, at.im * point.y) < point.z) {
    at.re += point.x;
    at.im += point.y;
    times = 0.0f;
    at.position = 0u;
  }
  ++at.position;
  float factor_re = PERTURBED_FACTOR(times * point.x, at.re);
  float factor_im = PERTURBED_FACTOR(times * point.y, at.im);
  COMPLEX_MUL_ADD(float, at.re, at.im, factor_re, factor_im, c.re, c.im)
  return at;
}

#define FAST_STEP                                                                            \
  point = fast_point(LAUNCH_ARGUMENTS, at.position);                                         \
  TALLIED(tally = squared_plainly(launch.rules, tally, point.x + at.re, point.y + at.im);) \
  at = fast_step(at, point, c);

FUNCTION Walk fast_blocks(LAUNCH_PARAMETERS, Walk walk) {
  Wide c = in_units(walk.c, 0);
  walk.z = in_units(walk.z, 0);
  walk.state = STATE_WIDE;
  for (uint blocks = min(FAST_BLOCKS, blocks_possible(LAUNCH_ARGUMENTS, walk)); blocks > 0u; --blocks) {
    SavedPoint at = point_of(walk);
    vec4 point;
    TALLIED(Tally tally = walk.tally;)
    EIGHT_TIMES(FAST_STEP)
    walk.work += BLOCK_STEPS;
    float norm = NORM(at.re, at.im);
    if (!BLOCK_STANDS(norm)) {
      walk.state = STATE_CAREFUL;
      break;
    }
    walk.steps += BLOCK_STEPS;
    TALLIED(walk.tally = tidied(tally);)
    walk = watch_for_cycle(LAUNCH_ARGUMENTS, placed_at(walk, at));
    if (walk.state != STATE_WIDE || norm < SKIP_NORM) break;
  }
  return walk;
}

FUNCTION Walk take_round(LAUNCH_PARAMETERS, Walk walk) {
  uint moves = walk.state == STATE_CAREFUL ? BLOCK_STEPS + 2u : WIDE_MOVES;
  walk.z = normalised(walk.z);
  for (; moves > 0u && walk.state < STATE_FAST; --moves) walk = wide_move(LAUNCH_ARGUMENTS, walk);
  if (walk.state == STATE_CAREFUL) walk.state = STATE_WIDE;
  if (walk.state == STATE_FAST) walk = fast_blocks(LAUNCH_ARGUMENTS, walk);
  TALLIED(if (walk.state == STATE_PERIODIC && !MAY_STOP(walk.tally)) walk.state = STATE_WIDE;)
  return walk;
}

// A careful round cannot be put off, as the saved state does not tell of it, but one never follows another.
// The last step before the limit still needs its escape test.
FUNCTION bool goes_on(LAUNCH_PARAMETERS, Walk walk) {
  return walk.state == STATE_CAREFUL ||
         (walk.state == STATE_WIDE && (walk.work < launch.budget || steps_left(walk) == 0u));
}

KERNEL {
  Pixel pixel = take_pixel(LAUNCH_ARGUMENTS, LANE, 0u);
  if (!pixel.has_work) return;
  Walk walk = start_walk(LAUNCH_ARGUMENTS, pixel);
  if (is_surely_interior(LAUNCH_ARGUMENTS, walk.c)) walk.state = STATE_PERIODIC;
#ifdef CYCLE
  if (HAS_FLAG(LAUNCH_TESTS_INTERIOR) && cycle_attracts_at(LAUNCH_ARGUMENTS, walk.c)) walk.state = STATE_PERIODIC;
#endif
  while (goes_on(LAUNCH_ARGUMENTS, walk)) walk = take_round(LAUNCH_ARGUMENTS, walk);
  if (walk.state == STATE_ESCAPED) {
    float norm = NORM(walk.z.re, walk.z.im) * power_of_two(2 * walk.z.exponent);
    store_escaped(LAUNCH_ARGUMENTS, pixel, walk.steps, norm);
    TALLIED(store_readings(LAUNCH_ARGUMENTS, pixel, escaped_readings(launch.rules, walk.tally, normalised(walk.z)));)
  } else if (walk.state == STATE_PERIODIC) {
    store_interior(LAUNCH_ARGUMENTS, pixel);
    TALLIED(store_trapped(LAUNCH_ARGUMENTS, pixel, walk.tally);)
  } else {
    store_stopped(LAUNCH_ARGUMENTS, pixel, walk.steps, point_of(walk));
    TALLIED(save_tally(LAUNCH_ARGUMENTS, pixel, walk.tally);)
  }
}
