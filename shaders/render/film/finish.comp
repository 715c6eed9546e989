// Makes a frame of dithered 8-bit sRGB from the totals of its pictures.
#include "colour/srgb.h"
#include "colour/totals.h"
#include "render/film/layout.h"

layout(local_size_x = FILM_GROUP_SIDE, local_size_y = FILM_GROUP_SIDE) in;

layout(std140, binding = 0) uniform Finishes {
  Finish finish;
};
layout(std430, binding = 0) readonly buffer FirstTotals {
  vec4 first_totals[];
};
layout(std430, binding = 1) readonly buffer SecondTotals {
  vec4 second_totals[];
};
layout(std430, binding = 2) restrict readonly buffer PlateWords {
  uint plate_words[];
};
layout(std430, binding = 3) restrict writeonly buffer Pixels {
  uint pixels[];
};

vec4 total_at(int part, int index) {
  if (part == 0) return first_totals[index];
  return second_totals[index];
}

#include "render/film/finish.h"

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (at.x >= finish.width || at.y >= finish.height) return;
  vec4 light = under_plates(frame_light(at.x, at.y), at.x, at.y);
  pixels[at.y * finish.width + at.x] = encoded(light.r, light.g, light.b, light.w, dither_at(at.x, at.y));
}
