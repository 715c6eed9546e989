// The default source of a reduction: a buffer of floats. Both blocks are that same buffer.
layout(std430, binding = 0) readonly buffer Quads {
  vec4 quads[];
};
layout(std430, binding = 2) readonly buffer Values {
  float values[];
};

vec4 load_four(uint quad) {
  return quads[quad];
}

float load_one(uint index) {
  return values[index];
}
