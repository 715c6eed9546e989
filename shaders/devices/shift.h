// Moves a grid's samples by whole pixels. Saved states stay behind, so stopped samples will start again.
// The samples go to `scratch`, and their planes to `saved_tallies`.

#include "devices/pixel.h"

KERNEL {
  uint x = COLUMN_OF_LANE(LANE);
  uint y = ROW_OF_LANE(LANE);
  if (x >= launch.width || y >= launch.height) return;
  uint from_x = AS(uint, AS(int, x) - launch.shift_x);
  uint from_y = AS(uint, AS(int, y) - launch.shift_y);
  uvec2 words;
  words.x = 0u;
  words.y = 0u;
  bool is_inside = from_x < launch.width && from_y < launch.height;
  for (uint plane = 0u; plane < launch.moved_planes; ++plane) {
    float value = is_inside ? planes[plane * GRID_SAMPLES + from_y * launch.width + from_x] : 0.0f;
    saved_tallies[plane * GRID_SAMPLES + y * launch.width + x] = BITS_OF(value);
  }
  if (is_inside) {
    PackedSample moved = load_sample(LAUNCH_ARGUMENTS, from_y * launch.width + from_x);
    words.x = moved.low;
    words.y = SAMPLE_KIND(moved) == SAMPLE_STOPPED ? moved.high & ~SAMPLE_DETAIL_MASK : moved.high;
  }
  scratch[y * launch.width + x] = words;
}
