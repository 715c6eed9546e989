// Reads the reference orbit. With WAYPOINTS it also replays the points of a tail.

#include "deep/orbit_index.h"
#include "numeric/wide.h"

STRUCT(OrbitPoint) {
  Wide z;
  uint link;
  uint next;  // position
};

// The high and the low word of a number with 60 bits after the point. Integers, since every device rounds those
// alike, and not all have doubles. No uvec2: its alignment would pad a Walk, and NVIDIA's OpenCL then runs several
// times slower.
STRUCT(Fixed) {
  uint x;
  uint y;
};

// The last point that was replayed.
STRUCT(Replay) {
  uint position;
  Fixed re;
  Fixed im;
};

FUNCTION OrbitPoint unpacked(uvec4 words, uint position) {
  float third = FLOAT_WITH_BITS(words.z);
  OrbitPoint point;
  point.z = wide(FLOAT_WITH_BITS(words.x), FLOAT_WITH_BITS(words.y),
                 third > 0.0f ? 1 - AS(int, third*(1.0f / REBASE_MARK)) : 0);
  point.link = words.w;
  point.next = position + 1u;
  return point;
}

FUNCTION vec4 fast_point(LAUNCH_PARAMETERS, uint position) {
  uvec4 words = ORBIT_WORDS(position);
  return FLOATS_WITH_BITS(words);
}

#ifdef WAYPOINTS

FUNCTION Fixed fixed_of(uint high, uint low) {
  Fixed value;
  value.x = high;
  value.y = low;
  return value;
}

FUNCTION Fixed fixed_sum(Fixed a, Fixed b) {
  return fixed_of(a.x + b.x + (a.y + b.y < a.y ? 1u : 0u), a.y + b.y);
}

// The high word counts with its sign.
FUNCTION Fixed widened(int value) {
  return fixed_of(AS(uint, value >> 31), AS(uint, value));
}

// a b 2^doublings, but for its last six bits or so.
FUNCTION Fixed fixed_product(Fixed a, Fixed b, uint doublings) {
  Fixed half_cross = fixed_sum(widened(signed_high_word(AS(int, a.x), AS(int, b.y >> 1))),
                               widened(signed_high_word(AS(int, b.x), AS(int, a.y >> 1))));
  Fixed top = fixed_of(AS(uint, signed_high_word(AS(int, a.x), AS(int, b.x))), a.x * b.x);
  Fixed total = fixed_sum(top, fixed_sum(half_cross, fixed_sum(half_cross, fixed_of(0u, 2u))));
  uint shift = 4u + doublings;
  return fixed_of(total.x << shift | total.y >> (32u - shift), total.y << shift);
}

FUNCTION float float_of(Fixed value) {
  return MUL_ADD(AS(float, value.y), power_of_two(-60), AS(float, AS(int, value.x)) * power_of_two(-28));
}

FUNCTION uint waypoint_at(LAUNCH_PARAMETERS, uint position) {
  return launch.orbit_head + 2u * ((position - launch.orbit_head) / WAYPOINT_SPAN);
}

// The kernel's OrbitCursor::at.
FUNCTION Replay replayed_to(LAUNCH_PARAMETERS, Replay replay, uint position) {
  uint past = STEPS_PAST_WAYPOINT(position);
  if (position < launch.orbit_head || past == 0u) return replay;
  if (position - replay.position > past) {
    uvec4 words = ORBIT_WORDS(waypoint_at(LAUNCH_ARGUMENTS, position) + 1u);
    replay.position = position - past;
    replay.re = fixed_of(words.x, words.y);
    replay.im = fixed_of(words.z, words.w);
  }
  for (; replay.position != position; ++replay.position) {
    Fixed difference = fixed_sum(replay.re, fixed_of(~replay.im.x, ~replay.im.y));
    Fixed square_re = fixed_product(fixed_sum(replay.re, replay.im), difference, 0u);
    Fixed square_im = fixed_product(replay.re, replay.im, 1u);
    replay.re = fixed_sum(square_re, fixed_of(launch.replay_re_high, launch.replay_re_low));
    replay.im = fixed_sum(square_im, fixed_of(launch.replay_im_high, launch.replay_im_low));
  }
  return replay;
}

FUNCTION OrbitPoint point_at(LAUNCH_PARAMETERS, Replay replay, uint position) {
  bool in_head = position < launch.orbit_head;
  uvec4 words = ORBIT_WORDS(in_head ? position : waypoint_at(LAUNCH_ARGUMENTS, position));
  OrbitPoint point = unpacked(words, position);
  uint past = in_head ? 0u : STEPS_PAST_WAYPOINT(position);
  if (!in_head && past == REPLAYED_FROM(point.link)) point.next = position - past + WAYPOINT_SPAN;
  if (past > 0u) {
    point.z = wide(float_of(replay.re), float_of(replay.im), 0);
    point.link = 0u;
  }
  return point;
}

// How many points from that position on can be read without replaying.
FUNCTION uint head_left(LAUNCH_PARAMETERS, uint position) {
  return launch.orbit_head - min(position, launch.orbit_head);
}

#else

FUNCTION Replay replayed_to(LAUNCH_PARAMETERS, Replay replay, uint position) {
  return replay;
}

FUNCTION OrbitPoint point_at(LAUNCH_PARAMETERS, Replay replay, uint position) {
  uvec4 words = ORBIT_WORDS(position);
  return unpacked(words, position);
}

FUNCTION uint head_left(LAUNCH_PARAMETERS, uint position) {
  return 0xffffffffu;
}

#endif
