// The plain loop of any formula, one sample to a thread. Where there are channels it serves z^2 + c too.

#include "formula/lane.h"

STRUCT(Loop) {
  Lane lane;
  uint fate;
  uint steps;
  uint phase;
  uint next_snapshot;
  TALLIED(Tally tally;)
  TALLIED(uint is_on_orbit;)
};

FUNCTION Loop single_step(LAUNCH_PARAMETERS, Loop loop) {
  loop.lane = step_in_phase(LAUNCH_ARGUMENTS, loop.lane, 0u, loop.phase);
  TALLIED(if (loop.is_on_orbit != 0u) loop.tally = stepped(LAUNCH_ARGUMENTS, loop.tally, loop.lane, loop.phase);)
  TALLIED(loop.is_on_orbit = 1u;)
  ++loop.steps;
  loop.phase = phase_after(loop.phase);
  return loop;
}

FUNCTION bool has_gone_on(Lane lane) {
  return IS_SET(lane, FLAG_GOES_ON) && IS_SET(lane, FLAG_IN_RANGE);
}

FUNCTION uint fate_of_last_step(Lane lane) {
  return IS_SET(lane, FLAG_IN_RANGE) ? FATE_ENDED : FATE_DOUBTFUL;
}

// Brent's method, after the lane has run `watch` in the phase of its snapshot.
FUNCTION Loop checked_for_cycle(LAUNCH_PARAMETERS, Loop loop) {
  if (IS_SET(loop.lane, FLAG_REPEATS) && IS_SET(loop.lane, FLAG_IN_RANGE) && MAY_STOP(loop.tally)) loop.fate = FATE_PERIODIC;
  if (loop.steps >= loop.next_snapshot) {
    loop.lane = RUN(remember, loop.lane);
    loop.next_snapshot = loop.steps + loop.steps / 2u;
  }
  return loop;
}

#if defined(BLOCK) && !defined(SHORT_CODE)

#define STEP(phase, routine)                                     \
  lane = RUN(routine, lane);                                     \
  is_in_range = is_in_range && IS_SET(lane, FLAG_IN_RANGE);      \
  TALLIED(tally = stepped(LAUNCH_ARGUMENTS, tally, lane, phase);)

// An orbit of a power map that has failed its test never passes it again. So steps run in blocks of whole turns
// through the phases with one test at the end, and the last block is taken again in single steps.
#define TAKE_BLOCKS(count, BLOCKS)                                \
  Lane lane = loop.lane;                                          \
  TALLIED(Tally tally = loop.tally;)                              \
  bool is_in_range = true;                                        \
  BLOCKS                                                          \
  bool goes_on = is_in_range && IS_SET(lane, FLAG_GOES_ON);       \
  lane = RUN(watch, lane);                                        \
  if (!goes_on || !IS_SET(lane, FLAG_IN_RANGE)) break;            \
  loop.lane = lane;                                               \
  TALLIED(loop.tally = tally;)                                    \
  loop.steps += count * BLOCK_STEPS;                              \
  loop = checked_for_cycle(LAUNCH_ARGUMENTS, loop);

FUNCTION Loop after_blocks(LAUNCH_PARAMETERS, Loop loop, uint budget) {
  loop.lane = RUN(remember, loop.lane);
  bool may_take_three = true;
  while (loop.steps + BLOCK_STEPS <= budget && loop.fate == FATE_OPEN) {
#if defined(SHORT_BLOCK) && !defined(TALLY_BITS)
    // An orbit that has lasted a while is tested only once in three blocks, until such a test fails.
    if (may_take_three && loop.steps >= 4u * BLOCK_STEPS) {
      may_take_three = false;
      while (loop.steps + 4u * BLOCK_STEPS <= budget && loop.fate == FATE_OPEN) {
        TAKE_BLOCKS(3u, BLOCK BLOCK BLOCK)
      }
      if (loop.fate != FATE_OPEN) break;
    }
#endif
    TAKE_BLOCKS(1u, BLOCK)
  }
  return loop;
}

FUNCTION Loop iterated(LAUNCH_PARAMETERS, Loop loop, uint budget) {
  bool may_take_blocks = true;
  while (loop.steps < budget) {
    if (may_take_blocks && loop.phase == 0u TALLIED(&&loop.is_on_orbit != 0u)) {
      may_take_blocks = false;
      loop = after_blocks(LAUNCH_ARGUMENTS, loop, budget);
      if (loop.steps == budget || loop.fate != FATE_OPEN) break;
    }
    loop = single_step(LAUNCH_ARGUMENTS, loop);
    if (!has_gone_on(loop.lane)) {
      loop.fate = fate_of_last_step(loop.lane);
      break;
    }
  }
  return loop;
}

#else

// A number with many divisors, since a cycle is seen when its period divides the steps since the snapshot.
#define STEPS_PER_WATCH ((59u / PHASES + 1u) * PHASES)

#define STEP                                    \
  {                                             \
    loop = single_step(LAUNCH_ARGUMENTS, loop); \
    if (!has_gone_on(loop.lane)) {              \
      loop.fate = fate_of_last_step(loop.lane); \
      break;                                    \
    }                                           \
  }

// On NVIDIA this takes a fifth less time than joining the flags in a bool.
#define UNBRANCHED_STEP                       \
  next = single_step(LAUNCH_ARGUMENTS, next); \
  if (!has_gone_on(next.lane)) has_ended = 1u;

FUNCTION Loop iterated(LAUNCH_PARAMETERS, Loop loop, uint budget) {
  loop.lane = RUN(remember, loop.lane);
  while (loop.steps < budget && loop.fate == FATE_OPEN) {
    uint pause = min(budget, loop.steps + STEPS_PER_WATCH);
#if defined(SHORT_STEP) && !defined(SHORT_CODE)
#ifndef TALLY_BITS
    // An orbit that has lasted a while takes twelve steps with no branch, and takes them again if one has ended it.
    while (loop.steps >= STEPS_PER_WATCH && loop.steps + 12u <= pause) {
      Loop next = loop;
      uint has_ended = 0u;
      TWICE(TWICE(UNBRANCHED_STEP UNBRANCHED_STEP UNBRANCHED_STEP))
      if (has_ended != 0u) break;
      loop = next;
    }
#endif
    while (loop.steps + 4u <= pause) {
      TWICE(TWICE(STEP))
    }
#endif
    while (loop.steps < pause && loop.fate == FATE_OPEN) STEP
    if (loop.fate != FATE_OPEN) break;
    loop.lane = RUN(watch, loop.lane);
    if (loop.steps % PHASES == 0u) loop = checked_for_cycle(LAUNCH_ARGUMENTS, loop);
    if (CAN_DOUBT && !IS_SET(loop.lane, FLAG_IN_RANGE)) loop.fate = FATE_DOUBTFUL;
  }
  return loop;
}

#endif

KERNEL {
  Pixel pixel = take_pixel(LAUNCH_ARGUMENTS, LANE, 0u);
  if (!pixel.has_work) return;
  Loop loop;
  loop.lane = take_lane(LAUNCH_ARGUMENTS, pixel);
  loop.fate = FATE_OPEN;
  loop.steps = 0u;
  loop.phase = phase_of(pixel);
  loop.next_snapshot = 32u;
#ifdef TALLY_BITS
  bool julia = HAS_FLAG(LAUNCH_JULIA);
  loop.tally = take_tally(LAUNCH_ARGUMENTS, pixel, AS(float, julia ? launch.julia_re : pixel.re),
                          AS(float, julia ? launch.julia_im : pixel.im));
  loop.is_on_orbit = starts_on_orbit(pixel);
  if (HAS_FLAG(LAUNCH_TESTS_INTERIOR) && IS_KNOWN_INTERIOR(pixel.re, pixel.im)) loop.fate = FATE_PERIODIC;
#endif
  if (loop.fate == FATE_OPEN) loop = iterated(LAUNCH_ARGUMENTS, loop, min(pixel.remaining, launch.budget));
  store_lane(LAUNCH_ARGUMENTS, pixel, loop.lane, loop.fate, loop.steps, loop.phase, AS(uvec2, 0u) AND_TALLY(loop.tally));
}
