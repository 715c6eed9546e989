// Moves a grid's samples by whole pixels. Saved states stay behind, so stopped samples will start again.

#include "iterate/pixel.h"

KERNEL {
  uint x = COLUMN_OF_LANE(LANE);
  uint y = ROW_OF_LANE(LANE);
  if (x >= job.width || y >= job.height) return;
  uint from_x = AS(uint, AS(int, x) - job.shift_x);
  uint from_y = AS(uint, AS(int, y) - job.shift_y);
  uvec2 words;
  words.x = 0u;
  words.y = 0u;
  if (from_x < job.width && from_y < job.height) {
    PackedSample moved = load_sample(JOB_ARGUMENTS, from_y * job.width + from_x);
    words.x = moved.low;
    words.y = SAMPLE_KIND(moved) == SAMPLE_STOPPED ? moved.high & ~SAMPLE_DETAIL_MASK : moved.high;
  }
  shifted[y * job.width + x] = words;
}
