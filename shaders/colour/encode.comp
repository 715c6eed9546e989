// Turns totals into dithered 8-bit sRGB.
#include "colour/layers.h"

layout(local_size_x = 16, local_size_y = 16) in;

layout(std430, binding = 1) restrict readonly buffer Totals {
  vec4 totals[];
};
layout(std430, binding = 3) restrict writeonly buffer Pixels {
  uint pixels[];
};
layout(location = 0) uniform ivec2 size;
layout(location = 1) uniform ivec2 place;

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (at.x >= size.x || at.y >= size.y) return;
  vec4 total = totals[at.y * size.x + at.x];
  pixels[at.y * size.x + at.x] =
      encoded(total.r, total.g, total.b, total.w, dither_at(place.x + at.x, place.y + at.y));
}
