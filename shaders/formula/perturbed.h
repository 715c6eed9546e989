// Perturbation of any formula at any depth in floats, one sample to a thread. docs/formulas.md derives it.
//
// As in quadratic/perturbed.h, a sample goes back and forth between a wide loop, which takes skips or single steps,
// and a fast one. That takes blocks of whole turns through the phases, so all threads in it are in one phase.

#include "formula/lane.h"
#include "formula/skip_index.h"

// How many moves each loop makes, before the threads in the other loop get their turn.
#define WIDE_MOVES 64u
#define FAST_BLOCKS 32u
// The position of a sample that has left the reference.
#define NOWHERE 0xffffffffu

// One sample's way along the orbits, in one launch. It has no bool, whose padding makes NVIDIA's OpenCL far slower.
STRUCT(Walk) {
  Lane lane;
  uint fate;
  uint position;
  uint last;            // of the orbit that it follows
  uint last_of_anchor;  // of the anchor's orbit from the first phase
  uint phase;
  uint steps;
  uint work;           // in fast steps
  uint may_skip;       // by the size of its deltas
  uint found_no_skip;  // at the last try, with no rebasing since
  uint careful_moves;  // to take in the wide loop before the next fast block
  uint snapshot_position;
  uint snapshot_is_fast;
  uint next_snapshot;
  TALLIED(Tally tally;)
  TALLIED(uint is_on_orbit;)
};

FUNCTION uint row_at(LAUNCH_PARAMETERS, uint position) {
  return launch.first_row + position * ROW_ELEMENTS;
}

#define TAKE_REBASED(delta, rebased, value) walk.lane.delta = walk.lane.rebased;
#define TAKE_VALUE(delta, rebased, value) walk.lane.delta = walk.lane.value;

// Moves the sample onto the anchor's orbit that starts in that phase.
FUNCTION Walk rebased(LAUNCH_PARAMETERS, Walk walk, uint phase) {
  EACH_DELTA(TAKE_REBASED)
  // Some thread of a group rebases at nearly every step, so this reads as little as it can.
  walk.position = 0u;
  walk.last = walk.last_of_anchor;
  if (PHASES > 1u) {
    uvec4 ends = ORBIT_WORDS(phase);
    walk.position = ends.x;
    walk.last = ends.y;
  }
#ifdef GUARDED
  walk.lane = arrive(LAUNCH_ARGUMENTS, walk.lane, row_at(LAUNCH_ARGUMENTS, walk.position), 0u);
#else
  // The anchor of lines is zero.
  walk.lane.here0 = walk.lane.here1 = 0.0f;
  walk.lane.here2 = walk.lane.here3 = AS(float, ZERO_EXPONENT);
#endif
  walk.found_no_skip = 0u;
  return walk;
}

FUNCTION Walk start_walk(LAUNCH_PARAMETERS, Pixel pixel) {
  Walk walk;
  walk.lane = take_lane(LAUNCH_ARGUMENTS, pixel);
  walk.fate = FATE_OPEN;
  walk.position = launch.orbit_start;
  walk.last = launch.orbit_end;
  uvec4 ends = ORBIT_WORDS(0u);
  walk.last_of_anchor = ends.y;
  if (pixel.resumes) {
    uint slot = saved_slot(LAUNCH_ARGUMENTS, pixel);
    uvec2 place = SAVED_AT(0u);
    walk.position = place.x;
    walk.last = place.y;
  }
  if (walk.position != NOWHERE) walk.lane = arrive(LAUNCH_ARGUMENTS, walk.lane, row_at(LAUNCH_ARGUMENTS, walk.position), 0u);
  walk.phase = phase_of(pixel);
  walk.steps = 0u;
  walk.work = 0u;
  walk.may_skip = 1u;
  walk.found_no_skip = 0u;
  walk.careful_moves = 1u;
  walk.snapshot_position = 0u;
  walk.snapshot_is_fast = 2u;  // neither form, until there is a snapshot
  walk.next_snapshot = 0u;
#ifdef TALLY_BITS
  bool julia = HAS_FLAG(LAUNCH_JULIA);
  walk.tally = take_perturbed_tally(LAUNCH_ARGUMENTS, pixel, wide(julia ? 0.0f : pixel.re, julia ? 0.0f : pixel.im, launch.exponent));
  walk.is_on_orbit = starts_on_orbit(pixel);
#endif
  if (!IS_GUARDED && !pixel.resumes && IS_SET(walk.lane, FLAG_MUST_REBASE)) walk = rebased(LAUNCH_ARGUMENTS, walk, 0u);
  return walk;
}

// Brent's method on the whole state, of which the position gives the phase.
FUNCTION Walk checked_for_cycle(LAUNCH_PARAMETERS, Walk walk, uint is_fast) {
  Lane compared = RUN(watch, walk.lane);
  if (walk.position == walk.snapshot_position && is_fast == walk.snapshot_is_fast && IS_SET(compared, FLAG_REPEATS) &&
      MAY_STOP(walk.tally)) {
    walk.fate = FATE_PERIODIC;
  }
  if (walk.work >= walk.next_snapshot) {
    walk.lane = RUN(remember, walk.lane);
    walk.snapshot_position = walk.position;
    walk.snapshot_is_fast = is_fast;
    walk.next_snapshot = walk.work + walk.work / 2u;
  }
  return walk;
}

#ifdef SKIP_ELEMENTS

// The kernel's FormulaTable::find_skip. Returns the skip's node, or NOWHERE.
FUNCTION uint find_skip(LAUNCH_PARAMETERS, Walk walk, uint max_steps) {
  Lane measured = RUN(measure, walk.lane);
  uint leaf = walk.position / LEAF_STEPS;
  uint found = NOWHERE;
  for (uint span = 1u; (leaf & (span - 1u)) == 0u && NODE_INDEX(leaf, span) < launch.skip_count; span *= 2u) {
    uvec4 reach = ORBIT_WORDS(launch.first_skip + NODE_INDEX(leaf, span) * SKIP_ELEMENTS);
    if (!(RESULT(measured, RESULT_LOG2_DELTA) < FLOAT_WITH_BITS(reach.x) &&
          RESULT(measured, RESULT_LOG2_POINT) < FLOAT_WITH_BITS(reach.y) && reach.z <= max_steps)) {
      break;
    }
    found = NODE_INDEX(leaf, span);
  }
  return found;
}

FUNCTION Walk skipped(LAUNCH_PARAMETERS, Walk walk, uint node) {
  uint element = launch.first_skip + node * SKIP_ELEMENTS;
  uint steps = ORBIT_WORDS(element).z;
  walk.position += steps;
  walk.steps += steps;
  walk.phase = (walk.phase + steps) % PHASES;
  walk.lane = skip_over(LAUNCH_ARGUMENTS, walk.lane, row_at(LAUNCH_ARGUMENTS, walk.position), element);
  walk.careful_moves = IS_SET(walk.lane, FLAG_IN_RANGE) ? 0u : 1u;
#ifdef TALLY_BITS
  // Only a formula of one variable has a multiplier.
  vec4 by_z = element_at(LAUNCH_ARGUMENTS, element + 2u);
  walk.tally = grown(walk.tally, wide(by_z.x, by_z.y, AS(int, element_at(LAUNCH_ARGUMENTS, element + 1u).x)));
  if (WANTS(TALLY_POINTS)) walk.tally = past_skip(LAUNCH_ARGUMENTS, walk.tally, node, steps);
#endif
  return walk;
}

#endif

// After the lane has taken a step: ends the orbit, rebases it, or takes it off the reference, as its flags say.
FUNCTION Walk moved_on(LAUNCH_PARAMETERS, Walk walk) {
  TALLIED(if (walk.is_on_orbit != 0u) walk.tally = stepped(LAUNCH_ARGUMENTS, walk.tally, walk.lane, walk.phase);)
  TALLIED(walk.is_on_orbit = 1u;)
  ++walk.steps;
  walk.phase = phase_after(walk.phase);
  walk.may_skip = walk.lane.WORD(flag, FLAG_IS_SMALL);
  bool is_on_reference = !IS_GUARDED || walk.position != NOWHERE;
  if (is_on_reference) ++walk.position;
  bool is_at_last = is_on_reference && walk.position == walk.last;
  if (IS_GUARDED && IS_SET(walk.lane, FLAG_IS_DOUBTFUL)) {
    walk.fate = FATE_DOUBTFUL;
  } else if (!IS_SET(walk.lane, FLAG_GOES_ON)) {
    walk.fate = FATE_ENDED;
    EACH_DELTA(TAKE_REBASED)
  } else if (is_at_last ? !IS_GUARDED || IS_SET(walk.lane, FLAG_NEAR_ANCHOR) : IS_SET(walk.lane, FLAG_MUST_REBASE)) {
    walk = rebased(LAUNCH_ARGUMENTS, walk, walk.phase);
  } else if (IS_GUARDED && is_on_reference && (is_at_last || IS_SET(walk.lane, FLAG_MUST_LEAVE))) {
    EACH_DELTA(TAKE_VALUE)
    walk.position = NOWHERE;
  }
  return walk;
}

FUNCTION Walk wide_step(LAUNCH_PARAMETERS, Walk walk) {
  uint expected = walk.position + 1u;
#ifdef GUARDED
  if (walk.position == NOWHERE) {
    walk.lane = RUN(plain_step, walk.lane);
  } else
#endif
  {
    walk.lane = step_in_phase(LAUNCH_ARGUMENTS, walk.lane, row_at(LAUNCH_ARGUMENTS, expected), walk.phase);
  }
  bool was_off_reference = walk.position == NOWHERE;
  walk = moved_on(LAUNCH_ARGUMENTS, walk);
  bool has_changed_course = was_off_reference ? walk.position != NOWHERE : walk.position != expected;
  walk.careful_moves -= min(walk.careful_moves, 1u);
  // FLAG_IN_RANGE describes the deltas from before the sample rebased or left the reference.
  if (has_changed_course || !IS_SET(walk.lane, FLAG_IN_RANGE)) walk.careful_moves = max(walk.careful_moves, 1u);
  bool is_due = has_changed_course || (was_off_reference && walk.steps % BLOCK_STEPS == 0u);
  if (is_due && walk.fate == FATE_OPEN) walk = checked_for_cycle(LAUNCH_ARGUMENTS, walk, 0u);
  return walk;
}

#ifdef GUARDED

// A block of fast steps. It ends early at a step that is out of range.
FUNCTION Walk fast_block(LAUNCH_PARAMETERS, Walk walk) {
  for (uint steps = 0u; steps < BLOCK_STEPS && walk.fate == FATE_OPEN; ++steps) {
    Lane next;
    if (walk.position == NOWHERE) {
      next = RUN(plain_fast_step, walk.lane);
    } else {
      next = fast_step0(LAUNCH_ARGUMENTS, walk.lane, row_at(LAUNCH_ARGUMENTS, walk.position + 1u), 0u);
    }
    if (!IS_SET(next, FLAG_IN_RANGE)) {
      walk.careful_moves = 2u;
      break;
    }
    walk.lane = next;
    walk = moved_on(LAUNCH_ARGUMENTS, walk);
  }
  return walk;
}

#else

#define STEP(phase, routine)                                                                        \
  ++next.position;                                                                                  \
  next.lane = routine(LAUNCH_ARGUMENTS, next.lane, row_at(LAUNCH_ARGUMENTS, next.position), 0u);    \
  least = min(least, max(ABS(next.lane.state0), ABS(next.lane.state1)));                            \
  TALLIED(next.tally = stepped(LAUNCH_ARGUMENTS, next.tally, next.lane, phase);)                    \
  if (IS_SET(next.lane, FLAG_MUST_REBASE) || next.position == next.last) {                          \
    next = rebased(LAUNCH_ARGUMENTS, next, phase_after(phase));                                     \
  }

// Lines are tested once, at the end: what escapes within a block is huge or not a number by then. A block that
// fails is undone.
FUNCTION Walk fast_block(LAUNCH_PARAMETERS, Walk walk) {
  Walk next = walk;
  // The least delta. Joining each step's FLAG_IN_RANGE instead costs NVIDIA's compiler a sixth of the speed.
  float least = 1.0f;
  BLOCK
  bool is_in_range = least >= POWER_OF_TWO(AS(float, LOG2_LEAST_FAST_FLOAT));
  Lane compared = RUN(watch, next.lane);
  if (!is_in_range || !IS_SET(next.lane, FLAG_GOES_ON) || !IS_SET(compared, FLAG_IN_RANGE)) {
    walk.careful_moves = BLOCK_STEPS + 1u;
    return walk;
  }
  next.steps += BLOCK_STEPS;
  next.may_skip = next.lane.WORD(flag, FLAG_IS_SMALL);
  return next;
}

#endif

FUNCTION Walk fast_blocks(LAUNCH_PARAMETERS, Walk walk, uint max_steps) {
  walk.lane = RUN(to_fast, walk.lane);
  for (uint blocks = min(FAST_BLOCKS, max_steps / BLOCK_STEPS); blocks > 0u; --blocks) {
    walk = fast_block(LAUNCH_ARGUMENTS, walk);
    walk.work += BLOCK_STEPS;
    if (walk.fate != FATE_OPEN || walk.careful_moves != 0u) break;
    if (walk.position == walk.snapshot_position || walk.work >= walk.next_snapshot)
      walk = checked_for_cycle(LAUNCH_ARGUMENTS, walk, 1u);
    if (walk.fate != FATE_OPEN || walk.may_skip != 0u || walk.work >= launch.budget) break;
  }
  walk.lane = RUN(to_wide, walk.lane);
  walk.found_no_skip = 0u;
  return walk;
}

KERNEL {
  Pixel pixel = take_pixel(LAUNCH_ARGUMENTS, LANE, 0u);
  if (!pixel.has_work) return;
  Walk walk = start_walk(LAUNCH_ARGUMENTS, pixel);
  while (walk.fate == FATE_OPEN && walk.steps < pixel.remaining && walk.work < launch.budget) {
    bool goes_fast = false;
    for (uint moves = 0u; moves < WIDE_MOVES && walk.fate == FATE_OPEN && walk.steps < pixel.remaining; ++moves) {
      walk.work += WIDE_MOVE_COST;
      uint node = NOWHERE;
      if (walk.may_skip != 0u && walk.position != NOWHERE && LEAF_STARTS_AT(walk.position)) {
#ifdef SKIP_ELEMENTS
        node = find_skip(LAUNCH_ARGUMENTS, walk, pixel.remaining - walk.steps);
        if (node != NOWHERE) walk = skipped(LAUNCH_ARGUMENTS, walk, node);
#endif
        walk.found_no_skip = node == NOWHERE ? 1u : 0u;
      }
      goes_fast = walk.careful_moves == 0u && walk.phase == 0u && pixel.remaining - walk.steps >= BLOCK_STEPS &&
                  (walk.may_skip == 0u || walk.found_no_skip != 0u);
      if (goes_fast) break;
      if (node == NOWHERE) walk = wide_step(LAUNCH_ARGUMENTS, walk);
    }
    if (goes_fast) walk = fast_blocks(LAUNCH_ARGUMENTS, walk, pixel.remaining - walk.steps);
  }
  uvec2 place;
  place.x = walk.position;
  place.y = walk.last;
  store_lane(LAUNCH_ARGUMENTS, pixel, walk.lane, walk.fate, walk.steps, walk.phase, place AND_TALLY(walk.tally));
}
