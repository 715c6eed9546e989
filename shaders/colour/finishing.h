// A look's Finishing of one sample, in linear light. Valid GLSL and C++. It follows colour/layers.h.

#define MIDDLE_GREY 0.18f

// A curve through black, middle grey and white, with that slope in the middle. Each half is a hyperbola.
float contrasted(float light, float middle_slope) {
  float end = mix(0.0f, 1.0f, light > MIDDLE_GREY);
  float share = (light - end) * mix(1.0f / MIDDLE_GREY, 1.0f / (MIDDLE_GREY - 1.0f), light > MIDDLE_GREY);
  return end + (MIDDLE_GREY - end) * share / (share + (1.0f - share) * middle_slope);
}

// The share of the light that is left at that place in the grid.
float vignette_at(FinishingStyle finishing, int x, int y) {
  float right = float(x + style.grid_x) * finishing.scale_x + finishing.shift_x;
  float down = float(y + style.grid_y) * finishing.scale_y + finishing.shift_y;
  float way = (sqrt(right * right + down * down) - finishing.vignette_start) / (1.0f - finishing.vignette_start);
  way = clamp(way, 0.0f, 1.0f);
  float root = 1.0f - finishing.vignette * way * way * (3.0f - 2.0f * way);
  return root * root;
}

float finished_primary(PrimaryMix shares, Rgb light, float middle_slope) {
  float mixed = shares.red * light.red + shares.green * light.green + shares.blue * light.blue;
  return contrasted(clamp(mixed, 0.0f, 1.0f), middle_slope);
}

Rgb finished(FinishingStyle finishing, Rgb light, int x, int y) {
  float left = vignette_at(finishing, x, y);
  return make_rgb(left * finished_primary(finishing.red, light, finishing.middle_slope),
                  left * finished_primary(finishing.green, light, finishing.middle_slope),
                  left * finished_primary(finishing.blue, light, finishing.middle_slope));
}
