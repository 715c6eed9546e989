// Layers on a clear ground, and what shows through them. Valid GLSL and C++. It follows colour/layers.h.

float alpha_under(float alpha, float opacity) {
  return alpha + opacity * (1.0f - alpha);
}

// Like laid_on, for a ground that has that alpha. Where it is clear, there is nothing to blend with.
Rgb laid_on_clear(Rgb code, float alpha, Rgb light, int mode, float opacity) {
  Rgb full = laid_on(laid_on(code, light, mode, 1.0f), light, BLEND_NORMAL, 1.0f - alpha);
  float share = opacity / max(alpha_under(alpha, opacity), 1e-12f);
  return make_rgb(code.red + (full.red - code.red) * share, code.green + (full.green - code.green) * share,
                  code.blue + (full.blue - code.blue) * share);
}

// Fades out the lowest escape values, which lie furthest from the set.
float ground_cover(float value) {
  float way = (histogram_place(value).position - style.transparency.clear_below) * style.transparency.clear_slope;
  way = clamp(way, 0.0f, 1.0f);
  return way * way * (3.0f - 2.0f * way);
}

// A finished sample at that place in the grid, laid on the backing in linear light.
vec4 backed(vec4 colour, float alpha, int x, int y) {
  TransparencyStyle own = style.transparency;
  int square = int(float(x + style.grid_x) * own.chequers) + int(float(y + style.grid_y) * own.chequers);
  vec4 backing = vec4(own.red, own.green, own.blue, 0.0f) * float(1 + (square & 1)) + vec4(0.0f, 0.0f, 0.0f, 1.0f);
  return (colour * alpha + backing * (1.0f - alpha)) * vec4(1.0f, 1.0f, 1.0f, 0.0f) + vec4(0.0f, 0.0f, 0.0f, 1.0f);
}
