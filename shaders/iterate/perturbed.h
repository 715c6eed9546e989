// Perturbation at any depth in floats, one sample to a thread. docs/methods.md derives it.
//
// A sample goes back and forth between two loops. The wide one keeps an exponent beside z, and takes skips or
// single steps. The fast one takes blocks of bare float steps while z is too large to skip. A launch ends
// only between rounds of both, so where it ends changes no result.

#include "common/skip_index.h"
#include "iterate/pixel.h"
#include "iterate/wide.h"

#define WIDE_MOVES 64u
#define FAST_BLOCKS 32u
#define BLOCK_STEPS 8u
#define WIDE_MOVE_COST 6u  // in fast steps

// The fast loop starts from |z| = 2^FAST_EXPONENT, and hands back below |z|^2 = SKIP_NORM.
#define FAST_EXPONENT (-30)
#define SKIP_NORM 1e-12f
// A block stands if it ends with |z|^2 between 2^-112 and 2^11: then nothing in it underflowed or escaped.
#define BLOCK_STANDS(norm) (BITS_OF(norm) - 0x07800000u < 0x45000000u - 0x07800000u)

#define NO_SKIP 0xffffffffu
#define NO_POSITION 0xffffffffu

// What a walk does next. From STATE_AT_LIMIT on it is over.
#define STATE_WIDE 0u
#define STATE_FAST 1u
#define STATE_AT_LIMIT 2u
#define STATE_ESCAPED 3u
#define STATE_PERIODIC 4u

// One sample's way along the orbit, in one launch.
STRUCT(Walk) {
  uint state;
  Wide c;
  Wide z;  // from the orbit's point at `position`; once escaped, from zero
  uint position;
  uint steps;
  uint max_steps;
  uint work;           // in fast steps
  uint careful_moves;  // to take in the wide loop, after a block was undone
  SavedPoint seen;
  uint next_snapshot;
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
  walk.careful_moves = 0u;
  walk.seen = point_of(walk);
  walk.seen.position = NO_POSITION;
  walk.next_snapshot = 0u;
  return walk;
}

FUNCTION bool is_surely_interior(LAUNCH_PARAMETERS, Wide c) {
  float from_cusp_x = launch.reference_x + in_units(c, 0).re;
  float from_cusp_y = launch.reference_y + in_units(c, 0).im;
  return HAS_FLAG(LAUNCH_SHORTCUTS) && !HAS_FLAG(LAUNCH_JULIA) &&
         IS_SURELY_INTERIOR(from_cusp_x, from_cusp_y);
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

// As SkipTable::find.
FUNCTION uint find_skip(LAUNCH_PARAMETERS, Walk walk) {
  if (!SKIP_STARTS_AT(walk.position)) return NO_SKIP;
  uint leaf = SKIP_LEAF_AT(walk.position);
  for (uint span = SKIP_WIDEST_SPAN(leaf | launch.skip_top_span); span > 0u; span >>= 1) {
    uint index = SKIP_INDEX(leaf, span);
    if (index >= launch.skip_count) continue;
    vec4 radii = skips[index].radii_and_q;
    if (log2_of(walk.z) < radii.x && log2_of(walk.c) < radii.y &&
        AS(uint, skips[index].exponents_and_steps.w) <= walk.max_steps - walk.steps) {
      return index;
    }
  }
  return NO_SKIP;
}

// z <- factor * z + term, which a skip and a single step both come to.
STRUCT(Move) {
  Wide factor;
  Wide term;
  uint steps;
};

// a (z + q z^2) + b c = a (1 + q z) z + b c
FUNCTION Move skip_move(Walk walk, PackedSkip skip) {
  ivec4 exponents = skip.exponents_and_steps;
  Wide bend = in_units(walk.z, -exponents.z);
  COMPLEX_MUL_ADD(float, bend.re, bend.im, skip.radii_and_q.z, skip.radii_and_q.w, 1.0f, 0.0f)
  Move move;
  move.factor = product(wide(bend.re, bend.im, 0), wide(skip.a_and_b.x, skip.a_and_b.y, exponents.x));
  move.term = product(walk.c, wide(skip.a_and_b.z, skip.a_and_b.w, exponents.y));
  move.steps = AS(uint, skip.exponents_and_steps.w);
  return move;
}

FUNCTION bool may_go_fast(Walk walk) {
  return walk.careful_moves == 0u && walk.z.exponent >= FAST_EXPONENT &&
         walk.max_steps - walk.steps >= BLOCK_STEPS &&
         (SKIP_STARTS_AT(walk.position) || power_of_two(2 * walk.z.exponent) >= SKIP_NORM);
}

// Tests for escape, then takes a skip or a step, unless it leaves that to the fast loop.
FUNCTION Walk wide_move(LAUNCH_PARAMETERS, Walk walk) {
  walk.z = normalised(walk.z);
  vec4 point = orbit[walk.position];
  int unit = max(walk.z.exponent, exponent_of(point.x, point.y) + AS(int, point.w));
  Wide reference = in_units(wide(point.x, point.y, AS(int, point.w)), unit);
  Wide delta = in_units(walk.z, unit);
  Wide full = wide(reference.re + delta.re, reference.im + delta.im, unit);
  float norm = NORM(full.re, full.im);
  bool escaped = unit >= 6 && norm * power_of_two(2 * unit) > ESCAPE_NORM;
  if (escaped || walk.steps == walk.max_steps) {
    walk.state = escaped ? STATE_ESCAPED : STATE_AT_LIMIT;
    if (escaped) walk.z = full;
    return walk;
  }

  Move move;
  move.factor = wide(PERTURBED_FACTOR(2.0f * reference.re, delta.re),
                     PERTURBED_FACTOR(2.0f * reference.im, delta.im), unit);
  move.term = walk.c;
  move.steps = 1u;
  if (point.z > 0.0f || norm < NORM(delta.re, delta.im)) {
    walk.z = move.factor = full;
    walk.position = 0u;
    walk = watch_for_cycle(LAUNCH_ARGUMENTS, walk);
  } else {
    uint index = find_skip(LAUNCH_ARGUMENTS, walk);
    if (index != NO_SKIP) {
      PackedSkip skip = skips[index];
      move = skip_move(walk, skip);
    } else if (may_go_fast(walk)) {
      walk.state = STATE_FAST;
      return walk;
    }
  }
  walk.z = multiply_add(walk.z, move.factor, move.term);
  walk.position += move.steps;
  walk.steps += move.steps;
  walk.work += WIDE_MOVE_COST;
  walk.careful_moves -= min(walk.careful_moves, 1u);
  return walk;
}

// Both z and c have the exponent 0 here.
FUNCTION SavedPoint fast_step(LAUNCH_PARAMETERS, SavedPoint at, Wide c) {
  vec4 point = orbit[at.position];
  float twice = 2.0f;
  if (MUL_ADD(at.re, point.x, at.im * point.y) < point.z) {
    at.re += point.x;
    at.im += point.y;
    twice = 0.0f;
    at.position = 0u;
  }
  ++at.position;
  float factor_re = PERTURBED_FACTOR(twice * point.x, at.re);
  float factor_im = PERTURBED_FACTOR(twice * point.y, at.im);
  COMPLEX_MUL_ADD(float, at.re, at.im, factor_re, factor_im, c.re, c.im)
  return at;
}

FUNCTION Walk fast_blocks(LAUNCH_PARAMETERS, Walk walk) {
  Wide c = in_units(walk.c, 0);
  walk.z = in_units(walk.z, 0);
  walk.state = STATE_WIDE;
  for (uint blocks = min(FAST_BLOCKS, (walk.max_steps - walk.steps) / BLOCK_STEPS); blocks > 0u; --blocks) {
    SavedPoint at = point_of(walk);
    EIGHT_TIMES(at = fast_step(LAUNCH_ARGUMENTS, at, c);)
    walk.work += BLOCK_STEPS;
    float norm = NORM(at.re, at.im);
    if (!BLOCK_STANDS(norm)) {
      walk.careful_moves = BLOCK_STEPS + 2u;
      break;
    }
    walk.steps += BLOCK_STEPS;
    walk = watch_for_cycle(LAUNCH_ARGUMENTS, placed_at(walk, at));
    if (walk.state != STATE_WIDE || norm < SKIP_NORM) break;
  }
  return walk;
}

FUNCTION Walk take_round(LAUNCH_PARAMETERS, Walk walk) {
  for (uint moves = 0u; moves < WIDE_MOVES && walk.state == STATE_WIDE; ++moves) {
    walk = wide_move(LAUNCH_ARGUMENTS, walk);
  }
  if (walk.state == STATE_FAST) walk = fast_blocks(LAUNCH_ARGUMENTS, walk);
  // The last steps before the limit still need their escape test.
  if (walk.steps == walk.max_steps) walk.careful_moves = 1u;
  return walk;
}

KERNEL {
  Pixel pixel = take_pixel(LAUNCH_ARGUMENTS, LANE, 0u);
  if (!pixel.has_work) return;
  Walk walk = start_walk(LAUNCH_ARGUMENTS, pixel);
  if (is_surely_interior(LAUNCH_ARGUMENTS, walk.c)) walk.state = STATE_PERIODIC;
  while (walk.state == STATE_WIDE && (walk.work < launch.budget || walk.careful_moves > 0u)) {
    walk = take_round(LAUNCH_ARGUMENTS, walk);
  }
  if (walk.state == STATE_ESCAPED) {
    float norm = NORM(walk.z.re, walk.z.im) * power_of_two(2 * walk.z.exponent);
    store_escaped(LAUNCH_ARGUMENTS, pixel, walk.steps, norm);
  } else if (walk.state == STATE_PERIODIC) {
    store_interior(LAUNCH_ARGUMENTS, pixel);
  } else {
    store_stopped(LAUNCH_ARGUMENTS, pixel, walk.steps, point_of(walk));
  }
}
