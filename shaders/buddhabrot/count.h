// Runs a chain on each thread for `budget` walks of a formula's routine, and saves it for the next launch.
// buddhabrot/device_counter.cpp writes the routine and the macros that describe it.
//
// `ring` holds the cells, `counters` the gauges, and `scratch` a plane for each word of the chains.

#include "buddhabrot/layout.h"

#define JOINED(bank, index) bank##index
#define WORD(bank, index) JOINED(bank, index)
#define STORED_RULE(index) uniform_at(LAUNCH_ARGUMENTS, FIRST_RULE + AS(uint, index))
#ifdef __OPENCL_VERSION__
#define RULE STORED_RULE
#else
// GLSL's compilers read a buffer again after every atomic, so the rules are copied once.
real copied_rules[RULES];
#define RULE(index) copied_rules[index]
#endif
#define RULE_FLOAT(index) AS(float, RULE(index))
#define RULE_UINT(index) AS(uint, RULE(index))
#define EXACT_DIFFERENCE(a, b) REDUCE(b, AS(real, 1.0f), a)

#ifdef __OPENCL_VERSION__
#define ATOMIC_ADD(word, amount) atomic_add(&(word), amount)
#else
#define ATOMIC_ADD(word, amount) atomicAdd(word, amount)
#endif

#define ADD_TO(words)                                                             \
  if (ATOMIC_ADD(words[cell * CELL_WORDS + band], amount) + amount < amount)      \
  ATOMIC_ADD(words[cell * CELL_WORDS + BANDS], 1u << (band * CARRY_BITS))

FUNCTION void add_to_cell(LAUNCH_PARAMETERS, uint cell, uint band, uint amount) {
  ADD_TO(ring);
}

FUNCTION void add_to_gauge(LAUNCH_PARAMETERS, uint cell, uint band, uint amount) {
  ADD_TO(counters);
}

#include "buddhabrot/chain.h"

#define NEXT_PLANE place += launch.queued;
#define SAVE_UINT(name) scratch[place].x = name; NEXT_PLANE
#define SAVE_FLOAT(name) SAVE_UINT(BITS_OF(name))
#define LOAD_UINT(name) name = scratch[place].x; NEXT_PLANE
#define LOAD_FLOAT(name) words = scratch[place]; name = FLOAT_WITH_BITS(words.x); NEXT_PLANE
#ifdef DOUBLES
#define SAVE_REAL(name) scratch[place] = WORDS_OF_DOUBLE(name); NEXT_PLANE
#define LOAD_REAL(name) words = scratch[place]; name = DOUBLE_WITH_BITS(words.x, words.y); NEXT_PLANE
#else
#define SAVE_REAL SAVE_FLOAT
#define LOAD_REAL LOAD_FLOAT
#endif
#define SAVE_CHAIN_REAL(name) SAVE_REAL(chain.name)
#define SAVE_CHAIN_FLOAT(name) SAVE_FLOAT(chain.name)
#define SAVE_CHAIN_UINT(name) SAVE_UINT(chain.name)
#define LOAD_CHAIN_REAL(name) LOAD_REAL(chain.name)
#define LOAD_CHAIN_FLOAT(name) LOAD_FLOAT(chain.name)
#define LOAD_CHAIN_UINT(name) LOAD_UINT(chain.name)

#define TAKE_RULE(name, index) name = RULE(index);
#define STATE(index) AS(float, lane.WORD(state, index))
#define NOTE_HIT(step, re, im) hits |= re < AS(real, WALK_MISS) ? 1u << step : 0u;
#define CHOOSE_HIT(step, re, im) \
  if (first == 1u << step) hit_re = re, hit_im = im, hit_step = AS(float, step);

// Plots the hits in a loop, so that threads plot together whichever of their steps have hit.
FUNCTION void plot_hits(LAUNCH_PARAMETERS, Chain chain, Lane lane, float steps_before) {
  uint hits = 0u;
  EACH_POINT(NOTE_HIT)
  for (; hits != 0u; hits &= hits - 1u) {
    uint first = hits & ~(hits - 1u);
    real hit_re = AS(real, 0.0f);
    real hit_im = AS(real, 0.0f);
    float hit_step = 0.0f;
    EACH_POINT(CHOOSE_HIT)
    plot(LAUNCH_ARGUMENTS, chain, hit_re, hit_im, steps_before + hit_step + 1.0f);
  }
}

FUNCTION Orbit orbit_of(Lane lane) {
  Orbit walked;
  walked.hit_re = lane.WORD(state, WALK_HIT_RE);
  walked.hit_im = lane.WORD(state, WALK_HIT_IM);
  walked.steps = STATE(WALK_STEPS);
  walked.hits = STATE(WALK_HITS);
  walked.inner_hits = STATE(WALK_INNER_HITS);
  walked.slope = STATE(WALK_SLOPE);
  walked.hits_end = STATE(WALK_HITS_END);
  walked.period = STATE(WALK_PERIOD);
  return walked;
}

KERNEL {
  uint thread = (GROUP_Y * GROUPS_ACROSS + GROUP_X) * GROUP_SIZE + LANE;
  if (thread >= launch.queued) return;
  bool is_fresh = (launch.flags & LAUNCH_FRESH) != 0u;
  if (!is_fresh && scratch[3u * launch.queued + thread].x == TASK_DONE) return;

#ifndef __OPENCL_VERSION__
  for (int index = 0; index < RULES; ++index) copied_rules[index] = STORED_RULE(index);
#endif
  Chain chain;
  Lane lane = empty_lane();
  uvec2 words;
  uint place = thread;
  EACH_OF_CHAIN(LOAD_CHAIN_REAL, LOAD_CHAIN_FLOAT, LOAD_CHAIN_UINT)
  EACH_STATE(LOAD_REAL)
  EACH_VIEW(TAKE_RULE)
  if (is_fresh) {
    chain = started(LAUNCH_ARGUMENTS, chain, thread);
    lane.WORD(state, WALK_STEPS) = AS(real, 0.0f);
  }

  for (uint walks = 0u; walks < launch.budget && chain.task != TASK_DONE; ++walks) {
    lane.WORD(own, WALK_RE) = chain.walk_re;
    lane.WORD(own, WALK_IM) = chain.walk_im;
    lane.WORD(own, WALK_STOP) = AS(real, chain.last_step);
    lane.WORD(own, WALK_WEIGHT) = AS(real, chain.weight);
    float steps_before = STATE(WALK_STEPS);
    lane = walk(LAUNCH_ARGUMENTS, lane, 0u, 0u);
    if (lane.WORD(flag, WALK_PLOTS) != 0u) plot_hits(LAUNCH_ARGUMENTS, chain, lane, steps_before);
    if (lane.WORD(flag, WALK_HAS_ENDED) != 0u) {
      chain = after_walk(LAUNCH_ARGUMENTS, chain, orbit_of(lane));
      lane.WORD(state, WALK_STEPS) = AS(real, chain.first_step);
    }
  }

  place = thread;
  EACH_OF_CHAIN(SAVE_CHAIN_REAL, SAVE_CHAIN_FLOAT, SAVE_CHAIN_UINT)
  EACH_STATE(SAVE_REAL)
  if (chain.task == TASK_DONE) ATOMIC_INCREMENT(counters[0]);
}
