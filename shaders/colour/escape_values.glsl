// A source for gpu_reduce: the escape values of packed samples, counted from a pivot. A stopped sample reads
// as +inf, so that it is counted apart, and the other kinds as -inf.
#include "scene/sample.h"
#include "colour/numbers.h"

layout(std430, binding = 0) readonly buffer Pairs {
  uvec4 pairs[];
};
layout(std430, binding = 2) readonly buffer Samples {
  PackedSample samples[];
};
layout(std140, binding = 0) uniform Pivot {
  uvec2 pivot;
};

float relative_value(PackedSample point) {
  if (SAMPLE_KIND(point) == SAMPLE_ESCAPED) return value_difference(point, PackedSample(pivot.x, pivot.y));
  return uintBitsToFloat(SAMPLE_KIND(point) == SAMPLE_STOPPED ? 0x7f800000u : 0xff800000u);
}

vec2 load_two(uint pair) {
  uvec4 words = pairs[pair];
  return vec2(relative_value(PackedSample(words.x, words.y)), relative_value(PackedSample(words.z, words.w)));
}

vec4 load_four(uint quad) {
  return vec4(load_two(2u * quad), load_two(2u * quad + 1u));
}

float load_one(uint index) {
  return relative_value(samples[index]);
}
