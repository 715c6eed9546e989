// How a kernel starts, saves and finishes the Lane of a formula's routines. devices/gpu/formula_kernel.cpp
// writes those routines and the macros that describe them.

#include "formula/words.h"
#include "devices/tallies.h"

#define JOINED(bank, index) bank##index
#define WORD(bank, index) JOINED(bank, index)
#define IS_SET(lane, index) ((lane).WORD(flag, index) != 0u)
#define RUN(routine, lane) routine(LAUNCH_ARGUMENTS, lane, 0u, 0u)
#define RESULT(lane, index) AS(float, (lane).WORD(result, index))

// What has become of an orbit. An open one is still running.
#define FATE_OPEN 0u
#define FATE_ENDED 1u
#define FATE_PERIODIC 2u
#define FATE_DOUBTFUL 3u

// `scratch` holds the states: a plane for each pair of 32-bit words. A perturbed one begins with its place
// on the reference.
#define SAVED_AT(pair) scratch[(pair) * launch.state_slots + slot]
#ifdef DOUBLES
#define SAVE_STATE(index, part, name) SAVED_AT(index) = WORDS_OF_DOUBLE(lane.name);
#define LOAD_STATE(index, part, name)               \
  {                                                 \
    uvec2 words = SAVED_AT(index);                  \
    lane.name = DOUBLE_WITH_BITS(words.x, words.y); \
  }
#else
#define SAVE_STATE(index, part, name) SAVED_AT(index / 2u).part = BITS_OF(lane.name);
#define LOAD_STATE(index, part, name)      \
  {                                        \
    uint word = SAVED_AT(index / 2u).part; \
    lane.name = FLOAT_WITH_BITS(word);     \
  }
#endif

FUNCTION uint slot_of(LAUNCH_PARAMETERS, Pixel pixel, uint place_in_ring) {
  return HAS_FLAG(LAUNCH_SAVES_BY_RING) ? place_in_ring & (launch.state_slots - 1u) : pixel.index;
}

FUNCTION uint saved_slot(LAUNCH_PARAMETERS, Pixel pixel) {
  uint thread = (GROUP_Y * GROUPS_ACROSS + GROUP_X) * GROUP_SIZE + LANE;
  return slot_of(LAUNCH_ARGUMENTS, pixel, launch.ring_head + (thread >> launch.spread));
}

FUNCTION uint phase_of(Pixel pixel) {
  return (pixel.count_high % PHASES * (0xffffffffu % PHASES + 1u) + pixel.count_low % PHASES) % PHASES;
}

FUNCTION uint phase_after(uint phase) {
  return phase + 1u == PHASES ? 0u : phase + 1u;
}

// A sample's lane: new, or restored to where it was stopped.
FUNCTION Lane take_lane(LAUNCH_PARAMETERS, Pixel pixel) {
  Lane lane = empty_lane();
  lane.WORD(own, OWN_POINT) = pixel.re;
  lane.WORD(own, OWN_POINT_IM) = pixel.im;
  lane.WORD(own, OWN_POINT_EXPONENT) = AS(real, launch.exponent);
  lane.WORD(own, OWN_COLUMN) = AS(real, launch.region_x + AS(int, pixel.index % launch.width));
  lane.WORD(own, OWN_ROW) = AS(real, launch.region_y + AS(int, pixel.index / launch.width));
  lane.WORD(view, VIEW_RIGHT) = launch.right_re;
  lane.WORD(view, VIEW_RIGHT_IM) = launch.right_im;
  lane.WORD(view, VIEW_DOWN) = launch.down_re;
  lane.WORD(view, VIEW_DOWN_IM) = launch.down_im;
  lane.WORD(view, VIEW_EXPONENT) = AS(real, launch.exponent);
  lane.WORD(view, VIEW_LOG2_FLOOR) = AS(real, launch.log2_floor);
  lane.WORD(view, VIEW_CYCLE_TOLERANCE) = launch.cycle_tolerance;
  lane = RUN(start, lane);
  if (pixel.resumes) {
    uint slot = saved_slot(LAUNCH_ARGUMENTS, pixel);
    EACH_STATE(LOAD_STATE)
  }
  return lane;
}

// Whether the point that the next step starts from is one of the orbit's.
FUNCTION uint starts_on_orbit(Pixel pixel) {
  return pixel.resumes || STARTS_ON_ORBIT ? 1u : 0u;
}

#ifdef TALLY_BITS

FUNCTION Wide point_of(Lane lane) {
  return wide(RESULT(lane, RESULT_POINT), RESULT(lane, RESULT_POINT_IM), AS(int, RESULT(lane, RESULT_POINT_EXPONENT)));
}

// Updates the tally after the lane has taken a step in that phase.
FUNCTION Tally stepped(LAUNCH_PARAMETERS, Tally tally, Lane lane, uint phase) {
  return grown(noted(launch.rules, tally, point_of(lane), AS(int, phase)),
               wide(RESULT(lane, RESULT_SLOPE), RESULT(lane, RESULT_SLOPE_IM), AS(int, RESULT(lane, RESULT_SLOPE_EXPONENT))));
}

#define AND_TALLY(tally) , tally

#else
#define AND_TALLY(tally)
#endif

// Stores an escaped sample as Sample::with_excess does. Returns the steps less the stored count.
FUNCTION float store_with_excess(LAUNCH_PARAMETERS, Pixel pixel, float excess) {
  bool is_number = (BITS_OF(excess) & 0x7fffffffu) <= 0x7f800000u;
  float detail = 1.0f - (is_number ? clamp(excess, -LARGEST_EXCESS, LARGEST_EXCESS) : 0.0f);
  int whole = AS(int, floor(detail));
  if (pixel.count_high == 0u) whole = min(whole, AS(int, min(pixel.count_low, 0x7fffffffu)));
  if (whole > 0) --pixel.count_high;
  store_sample(LAUNCH_ARGUMENTS, pixel, SAMPLE_ESCAPED, AS(uint, -whole),
               AS(uint, min((detail - AS(float, whole)) * SAMPLE_DETAIL_UNIT, AS(float, SAMPLE_DETAIL_MASK))));
  return AS(float, whole);
}

// Stores a doubtful sample. The first such samples are also listed for the host, after the ring's tail and their
// number.
FUNCTION void store_doubtful(LAUNCH_PARAMETERS, Pixel pixel) {
  pixel.count_low = 0u;
  pixel.count_high = 0u;
  store_sample(LAUNCH_ARGUMENTS, pixel, SAMPLE_PENDING, 0u, SAMPLE_DOUBTFUL);
  uint place = ATOMIC_INCREMENT(counters[COUNTER_DOUBTS]);
  if (place < LISTED_DOUBTS(GRID_SAMPLES)) counters[COUNTERS + place] = pixel.index;
}

// Stores the lane's result or its state after that many steps in this launch. The next step would be in that phase,
// and from that place.
FUNCTION void store_lane(LAUNCH_PARAMETERS, Pixel pixel, Lane lane, uint fate, uint steps, uint phase,
                         uvec2 place AND_TALLY(Tally tally)) {
  pixel.count_low += steps;
  if (pixel.count_low < steps) ++pixel.count_high;
  if (fate == FATE_ENDED) {
    lane.WORD(own, OWN_STEPS) = AS(real, pixel.count_high) * AS(real, 4294967296.0f) + AS(real, pixel.count_low);
    lane.WORD(own, OWN_NEXT_PHASE) = AS(real, phase);
    lane = RUN(end, lane);
    fate = IS_SET(lane, FLAG_IS_DOUBTFUL) ? FATE_DOUBTFUL : IS_SET(lane, FLAG_IS_INTERIOR) ? FATE_PERIODIC : fate;
  }
  if (fate == FATE_ENDED) {
    float extra_steps = store_with_excess(LAUNCH_ARGUMENTS, pixel, RESULT(lane, RESULT_EXCESS));
    TALLIED(Wide gradient = wide(RESULT(lane, RESULT_GRADIENT), RESULT(lane, RESULT_GRADIENT_DOWN), 0);)
    TALLIED(store_readings(LAUNCH_ARGUMENTS, pixel,
                           ended_readings(launch.rules, tally, point_of(lane), RESULT(lane, RESULT_SHARE), extra_steps, gradient));)
  } else if (fate == FATE_PERIODIC) {
    store_interior(LAUNCH_ARGUMENTS, pixel);
    TALLIED(store_trapped(LAUNCH_ARGUMENTS, pixel, tally);)
  } else if (fate == FATE_DOUBTFUL) {
    store_doubtful(LAUNCH_ARGUMENTS, pixel);
  } else {
    TALLIED(save_tally(LAUNCH_ARGUMENTS, pixel, tally);)
    uint place_in_ring = 0u;
    if (store_sample(LAUNCH_ARGUMENTS, pixel, SAMPLE_STOPPED, 0u, SAMPLE_RESUMABLE)) {
      place_in_ring = join_ring(LAUNCH_ARGUMENTS, pixel);
    } else if (HAS_FLAG(LAUNCH_SAVES_BY_RING)) {
      return;
    }
    uint slot = slot_of(LAUNCH_ARGUMENTS, pixel, place_in_ring);
    if (IS_PERTURBED) SAVED_AT(0u) = place;
    EACH_STATE(SAVE_STATE)
  }
}
