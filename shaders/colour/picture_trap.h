// The colour of a trap's picture. Valid GLSL and C++. It follows colour/picture_place.h and colour/srgb.h, and the
// includer declares `texels`, which are Rgba8.

// sRGB codes times the opacity, and the opacity.
vec4 texel_at(LayerStyle layer, int x, int y) {
  uint word = texels[layer.first_texel + y * (layer.picture_size & 0xffff) + x];
  return vec4(float(word & 255u), float(word >> 8 & 255u), float(word >> 16 & 255u), 255.0f) *
         (float(word >> 24) * (1.0f / 65025.0f));
}

// The trap picture's colour, in the same form as palette_colour's.
vec4 picture_colour(LayerStyle layer, float place) {
  if (place < PLACE_STEPS) return vec4(0.0f, 0.0f, 0.0f, 1.0f);
  float width = float(layer.picture_size & 0xffff);
  float height = float(layer.picture_size >> 16);
  float x = clamp((column_of_place(place) - 0.5f) / (PLACE_STEPS - 1.0f) * width - 0.5f, 0.0f, width - 1.0f);
  float y = clamp((row_of_place(place) + 0.5f) / PLACE_STEPS * height - 0.5f, 0.0f, height - 1.0f);
  int right = int(min(x + 1.0f, width - 1.0f));
  int below = int(min(y + 1.0f, height - 1.0f));
  float across = x - floor(x);
  float down = y - floor(y);
  vec4 upper = texel_at(layer, int(x), int(y)) * (1.0f - across) + texel_at(layer, right, int(y)) * across;
  vec4 lower = texel_at(layer, int(x), below) * (1.0f - across) + texel_at(layer, right, below) * across;
  vec4 mean = upper * (1.0f - down) + lower * down;
  vec4 code = mean / max(mean[3], 1e-6f);
  return vec4(light_of(code[0]), light_of(code[1]), light_of(code[2]), 1.0f - mean[3]);
}
