// Turns a frame into the three planes of 4:2:0, four bytes to a thread.
#include "render/film/layout.h"
#include "render/film/yuv.h"

layout(local_size_x = FILM_GROUP_SIDE, local_size_y = FILM_GROUP_SIDE) in;

layout(std430, binding = 0) restrict readonly buffer Pixels {
  uint pixels[];
};
layout(std430, binding = 3) restrict writeonly buffer Words {
  uint words[];
};
layout(location = 0) uniform ivec2 size;

uint column_at(int x, int y) {
  int column = clamp(x, 0, size.x - 1);
  uint upper = pixels[y * size.x + column];
  uint lower = pixels[min(y + 1, size.y - 1) * size.x + column];
  return pair_sum(upper, lower);
}

void main() {
  ivec2 chroma_size = (size + 1) / 2;
  int area = size.x * size.y;
  int chroma_area = chroma_size.x * chroma_size.y;
  uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  int first = 4 * int(group * uint(FILM_GROUP_SIDE * FILM_GROUP_SIDE) + gl_LocalInvocationIndex);
  if (first >= area + 2 * chroma_area) return;
  uint word = 0u;
  for (int index = first; index < min(first + 4, area + 2 * chroma_area); ++index) {
    uint value;
    if (index < area) {
      uint pixel = pixels[index];
      value = luma_of(pixel);
    } else {
      int plane = int(index - area >= chroma_area);
      int in_plane = index - area - plane * chroma_area;
      int y = 2 * (in_plane / chroma_size.x);
      int x = 2 * (in_plane % chroma_size.x);
      value = chroma_of(column_at(x - 1, y), column_at(x, y), column_at(x + 1, y)) >> 8 * plane & 255u;
    }
    word |= value << 8 * (index - first);
  }
  words[first / 4] = word;
}
