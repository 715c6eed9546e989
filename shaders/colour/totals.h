// Filling in, averaging and encoding colours. Valid GLSL and C++.
//
// A layer is the colours of one grid, all zero where there is none, and a total is a sum of layers. The
// fourth component is a tally: each colour adds 1 to it, and MAX_LAYERS for each step that its stride is
// above 1.

#define MAX_LAYERS 4096

int layers_in(float tally) {
  return int(tally) & (MAX_LAYERS - 1);
}

int mean_stride_in(float tally) {
  float layers = float(layers_in(tally));
  return int((float(int(tally) / MAX_LAYERS) + layers) / max(layers, 1.0f) + 0.01f);
}

// The colour midway between four of a lattice with that stride. They need not be distinct.
vec4 colour_between(vec4 a, vec4 b, vec4 c, vec4 d, int stride) {
  int known = int(a[3] > 0.0f) + int(b[3] > 0.0f) + int(c[3] > 0.0f) + int(d[3] > 0.0f);
  if (known == 0) return vec4(0.0f);
  vec4 coarsest = max(max(max(a, b), max(c, d)), vec4(float(1 + (stride - 1) * MAX_LAYERS)));
  vec4 mean = (a + b + c + d) * (known == 4 ? 0.25f : 1.0f / float(known));
  return mean * vec4(1.0f, 1.0f, 1.0f, 0.0f) + coarsest * vec4(0.0f, 0.0f, 0.0f, 1.0f);
}

float mean_light(float sum, float tally) {
  return clamp(sum * (1.0f / max(float(layers_in(tally)), 1.0f)), 0.0f, 1.0f);
}

// The sRGB curve, from a polynomial in the fourth root that is within 0.01 of an 8-bit step.
float srgb_of(float light) {
  float q = sqrt(sqrt(light));
  float curve = -0.0612458f +
                q * (0.1615826f + q * (1.2550375f + q * (-0.5733281f + q * (0.2833345f - q * 0.0653807f))));
  return mix(12.92f * light, curve, light > 0.0031308f);
}

// A threshold from Martin Roberts's R2 sequence, which spreads its noise evenly at the highest frequencies.
// It stays clear of 0 and 1, so a colour that 8 bits hold exactly comes out flat.
float dither_at(int x, int y) {
  uint phase = uint(x) * 3242174889u + uint(y) * 2447445414u;
  return 0.03f + float(int(phase >> 8)) * (0.94f / 16777216.0f);
}

// Red, green, blue and the stride, from the lowest byte up.
uint encoded(float red, float green, float blue, float tally, float dither) {
  int r = int(srgb_of(mean_light(red, tally)) * 255.0f + dither);
  int g = int(srgb_of(mean_light(green, tally)) * 255.0f + dither);
  int b = int(srgb_of(mean_light(blue, tally)) * 255.0f + dither);
  return uint(r | (g << 8) | (b << 16) | (mean_stride_in(tally) << 24));
}
