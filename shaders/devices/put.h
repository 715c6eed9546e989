// Writes samples that the host has done. For each, `ring` holds its index, its two words and then its planes.

#include "devices/pixel.h"

KERNEL {
  uint thread = (GROUP_Y * GROUPS_ACROSS + GROUP_X) * GROUP_SIZE + LANE;
  if (thread >= launch.queued) return;
  uint first = thread * (3u + launch.moved_planes);
  uint index = ring[first];
  uvec2 words;
  words.x = ring[first + 1u];
  words.y = ring[first + 2u];
  samples[index] = words;
  for (uint plane = 0u; plane < launch.moved_planes; ++plane) {
    uint word = ring[first + 3u + plane];
    planes[plane * GRID_SAMPLES + index] = FLOAT_WITH_BITS(word);
  }
}
