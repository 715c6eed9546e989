// Filling in, averaging and encoding colours. Valid GLSL and C++.
//
// A layer is the colours of one grid, each with the stride that it came from, or all zero where there is none.
// A total is a sum of layers; its fourth component is 32 times their number, plus their finest stride.

// The colour midway between four of a lattice with that stride. They need not be distinct.
vec4 colour_between(vec4 a, vec4 b, vec4 c, vec4 d, float stride) {
  float known = min(a.w, 1.0f) + min(b.w, 1.0f) + min(c.w, 1.0f) + min(d.w, 1.0f);
  vec4 colour = (a + b + c + d) * (1.0f / max(known, 1.0f));
  colour.w = known > 0.0f ? max(max(max(a.w, b.w), max(c.w, d.w)), stride) : 0.0f;
  return colour;
}

float layers_in(float tally) {
  return float(int(tally) >> 5);
}

float stride_in(float tally) {
  return float(int(tally) & 31);
}

float tally_with(float tally, float stride) {
  float finest = min(tally > 0.0f ? stride_in(tally) : stride, stride);
  return stride > 0.0f ? 32.0f * (layers_in(tally) + 1.0f) + finest : tally;
}

float mean_light(float sum, float tally) {
  return clamp(sum * (1.0f / max(layers_in(tally), 1.0f)), 0.0f, 1.0f);
}

// The sRGB curve, from a polynomial in the fourth root that is within 0.01 of an 8-bit step.
float srgb_of(float light) {
  float q = sqrt(sqrt(light));
  float curve = -0.0612458f + q * (0.1615826f + q * (1.2550375f + q * (-0.5733281f + q * (0.2833345f - q * 0.0653807f))));
  return light > 0.0031308f ? curve : 12.92f * light;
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
  return uint(r | (g << 8) | (b << 16) | (int(stride_in(tally)) << 24));
}
