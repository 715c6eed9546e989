// From a sample's relief and channels to the colours of its layers. Valid GLSL and C++.
// The includer declares `style`, `palettes` (PALETTE_ENTRIES for each layer) and plane_value(plane, index).

// A layer is clear where its source has no value.
#define NO_VALUE (-1e30f)

struct Tone {
  float turn;  // the place on the palette, from 0 to 1
  float blur;  // how far the colour moves to the palette's mean
  float opacity;
  float rate;  // in turns from one sample to the next
};

float relief_value(int reading, Relief relief) {
  if (reading == READ_VALUE) return relief.value;
  if (reading == READ_SLOPE) return relief.slope;
  if (reading == READ_RISE) return relief.rise;
  if (reading == READ_STEEPNESS) return relief.steepness;
  if (reading == READ_DROP) return relief.drop;
  return reading == READ_DIRECTION ? relief.direction : relief.light;
}

// A layer's *unrest* tells how unlike its neighbours a sample is: the relief's `turning` for what is read from the
// gradient, and otherwise its `change`.
bool reads_gradient(int reading) {
  return reading >= READ_SLOPE && reading <= READ_LIGHT;
}

// The channel that a layer reads, for the sample at that index in the grid.
float channel_value(LayerStyle layer, PackedSample point, int index) {
  float first = layer.plane < 0 ? 0.0f : plane_value(layer.plane, index);
  if (layer.reading == READ_PLANE || layer.reading == READ_PICTURE) return first;
  if (layer.reading == READ_PERIOD) return first > 0.0f ? first : NO_VALUE;
  if (layer.reading == READ_COUNT) {
    PackedSample origin;
    origin.low = style.origin_low;
    origin.high = (style.origin_high & ~SAMPLE_DETAIL_MASK) | SAMPLE_DETAIL(point);
    return value_difference(point, origin) + first;
  }
  float second = plane_value(layer.plane + 1, index);
  if (first == 0.0f && second == 0.0f) return NO_VALUE;
  if (layer.reading == READ_ANGLE) return angle_of(-first, -second) * 0.15915494f + 0.5f;
  float size = max(sqrt(first * first + second * second), 1e-18f);
  return layer.reading == READ_LENGTH ? size : 1.0f / size;
}

// The mapping is the layer's, given apart so that the CPU has a loop for each.
Tone tone_of(LayerStyle layer, float value, float unrest, int mapping) {
  float x = value * layer.scale + layer.bias;
  x = clamp(mix(x, floor(x), layer.is_whole != 0), layer.least, 1e20f);
  Place place = place_of(x, layer.knee, mapping);
  bool is_above = place.position > layer.ceiling;
  float turn = layer.first_turn + layer.turns_per_unit * min(place.position, layer.ceiling);
  float step_of_x = mix(layer.own_change + layer.change_per_unrest * unrest, 0.0f, is_above);
  float turns_per_step =
      min(min(abs(layer.turns_per_unit) * place.slope, 1e15f) * step_of_x + layer.turns_per_unrest * unrest, 100.0f);

  Tone tone;
  tone.turn = mix(clamp(turn, 0.0f, 0.999999f), turn - floor(turn), layer.repeats != 0);
  tone.blur = turns_per_step * turns_per_step / (0.4f + turns_per_step * turns_per_step);
  tone.opacity = mix(mix(layer.opacity, layer.opacity_above_ceiling, is_above), 0.0f, value == NO_VALUE);
  tone.rate = turns_per_step;
  return tone;
}

// The share of a sample that an outline covers. Crowded lines grow thinner, and at last merge into a tint.
float outline_cover(LayerStyle layer, float turn, float rate) {
  float phase = turn * layer.lines_per_turn;
  float lines_per_sample = max(rate * layer.lines_per_turn, 1e-12f);
  float away = (abs(phase - floor(phase + 0.5f)) + 1e-6f) / lines_per_sample;
  float width = min(layer.outline, 0.2f / lines_per_sample);
  float cover = clamp(0.5f * width + 0.5f - away, 0.0f, min(width, 1.0f));
  return max(cover, 0.2f * clamp(2.0f * lines_per_sample - 1.0f, 0.0f, 1.0f));
}

// The palette's colour in linear light, with 1 - the opacity as the fourth component. `index` is the layer's among
// those of the style.
vec4 palette_colour(LayerStyle layer, int index, float turn, float blur) {
  float steps = turn * layer.steps;
  int first = index * PALETTE_ENTRIES + (int(steps) & (PALETTE_STEPS - 1));
  float onward = (steps - float(int(steps))) * layer.smoothness;
  vec4 colour = palettes[first] + (palettes[first + 1] - palettes[first]) * onward;
  return colour + (palettes[index * PALETTE_ENTRIES + PALETTE_STEPS + 1] - colour) * blur;
}

// Three primaries apart, so that the CPU's loops over samples vectorise.
struct Rgb {
  float red;
  float green;
  float blue;
};

Rgb make_rgb(float red, float green, float blue) {
  Rgb colour;
  colour.red = red;
  colour.green = green;
  colour.blue = blue;
  return colour;
}

// Multiplies where `by` is dark, and screens where it is light.
float hard_light(float colour, float by) {
  float excess = 2.0f * by - 1.0f;
  return colour + colour * min(excess, 0.0f) + (1.0f - colour) * max(excess, 0.0f);
}

float blended(float below, float above, int mode) {
  if (mode == BLEND_NORMAL) return above;
  if (mode == BLEND_MULTIPLY) return below * above;
  if (mode == BLEND_SCREEN) return below + above - below * above;
  if (mode == BLEND_OVERLAY) return hard_light(above, below);
  if (mode == BLEND_SOFT_LIGHT) return below + (2.0f * above - 1.0f) * below * (1.0f - below);
  if (mode == BLEND_HARD_LIGHT) return hard_light(below, above);
  if (mode == BLEND_ADD) return min(below + above, 1.0f);
  if (mode == BLEND_DARKEN) return min(below, above);
  if (mode == BLEND_LIGHTEN) return max(below, above);
  return abs(below - above);
}

// The luma of sRGB codes, with the weights that picture editors use.
float luma_of(Rgb code) {
  return 0.3f * code.red + 0.59f * code.green + 0.11f * code.blue;
}

float least_of(Rgb code) {
  return min(code.red, min(code.green, code.blue));
}

float most_of(Rgb code) {
  return max(code.red, max(code.green, code.blue));
}

// A colour's hue at another luma, with its chroma times `gain`, or as much of that as a screen can show.
Rgb with_luma(Rgb code, float gain, float luma) {
  float own = luma_of(code);
  float room = min(luma / max(own - least_of(code), 1e-6f), (1.0f - luma) / max(most_of(code) - own, 1e-6f));
  float kept = min(gain, room);
  return make_rgb(luma + (code.red - own) * kept, luma + (code.green - own) * kept, luma + (code.blue - own) * kept);
}

Rgb blended_colour(Rgb below, Rgb above, int mode) {
  if (mode == BLEND_HUE) {
    // Within half a step of grey, a hue is mere rounding.
    float gain = (most_of(below) - least_of(below)) / max(most_of(above) - least_of(above), 0.002f);
    return with_luma(above, gain, luma_of(below));
  }
  if (mode == BLEND_COLOUR) return with_luma(above, 1.0f, luma_of(below));
  if (mode == BLEND_LUMINOSITY) return with_luma(below, 1.0f, luma_of(above));
  return make_rgb(blended(below.red, above.red, mode), blended(below.green, above.green, mode),
                  blended(below.blue, above.blue, mode));
}

// Lays a colour's light on sRGB codes, since picture editors blend codes.
Rgb laid_on(Rgb code, Rgb light, int mode, float opacity) {
  Rgb full = blended_colour(code, make_rgb(srgb_of(light.red), srgb_of(light.green), srgb_of(light.blue)), mode);
  return make_rgb(code.red + (full.red - code.red) * opacity, code.green + (full.green - code.green) * opacity,
                  code.blue + (full.blue - code.blue) * opacity);
}

// The share of its layer that a mask of that colour lets through.
float mask_cover(Rgb light, float opacity) {
  return 1.0f + (srgb_of(luma_of(light)) - 1.0f) * opacity;
}
