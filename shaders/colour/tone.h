// From a sample and its four neighbours to a colour. Valid GLSL and C++; docs/colouring.md has the reasons.
// The includer declares `style`, `quantiles` (counted from the origin) and `palette` (PALETTE_STEPS + 1
// colours in linear light, then their mean).

// A sample and its neighbours, `spacing` samples away. One that lies off the grid is given as pending.
struct Neighbourhood {
  PackedSample centre;
  PackedSample left;
  PackedSample right;
  PackedSample above;
  PackedSample below;
  float spacing;
};

struct Tone {
  float turn;   // the place on the palette, from 0 to 1
  float blur;   // how far the colour moves to the palette's mean
  float shade;  // from 0 (black) to 1 (the palette's colour)
  float gloss;  // brightens it, from 0
};

// Where a value lies on the mapping's curve, and how steep the curve is there.
struct Place {
  float position;
  float slope;
};

// The change of the escape value along one axis, for each step between neighbours.
struct Change {
  float slope;
  float bend;
};

bool is_finished(PackedSample point) {
  uint needed_high = style.limit_high + uint(point.low < style.limit_low);
  uint short_of_limit = uint(SAMPLE_COUNT_HIGH(point) < needed_high);
  // SAMPLE_PENDING is 0, so this is the one kind that is unfinished at this count, besides pending itself.
  uint unfinished_kind = SAMPLE_STOPPED * short_of_limit;
  return (uint(SAMPLE_KIND(point) != SAMPLE_PENDING) & uint(SAMPLE_KIND(point) != unfinished_kind)) != 0u;
}

Place linear_place(float value) {
  Place place;
  place.position = value;
  place.slope = 1.0f;
  return place;
}

// sqrt(knee + value) - sqrt(knee), in a form that does not cancel.
Place square_root_place(float value) {
  float root = sqrt(style.knee + value);
  Place place;
  place.position = value / (root + sqrt(style.knee));
  place.slope = 0.5f / root;
  return place;
}

Place log_place(float value) {
  Place place;
  place.position = 0.6931472f * log2_one_plus(value / style.knee);
  place.slope = 1.0f / (style.knee + value);
  return place;
}

// A scan of all the quantiles, since a search would not vectorise.
Place histogram_place(float value) {
  float passed = 0.0f;
  float below = quantiles[0];
  float above = quantiles[QUANTILE_STEPS];
#pragma GCC unroll 32
  for (int i = 1; i < QUANTILE_STEPS; ++i) {
    passed = mix(passed, float(i), value >= quantiles[i]);
    below = mix(below, quantiles[i], value >= quantiles[i]);
    above = mix(above, quantiles[QUANTILE_STEPS - i], value < quantiles[QUANTILE_STEPS - i]);
  }
  float width = max(above - below, 1e-6f);
  Place place;
  place.position = (passed + clamp((value - below) / width, 0.0f, 1.0f)) / float(QUANTILE_STEPS);
  place.slope = mix(1.0f / (width * float(QUANTILE_STEPS)), 0.0f, value > above);
  return place;
}

Place place_of(float value, int mapping) {
  if (mapping == MAPPING_LINEAR) return linear_place(value);
  if (mapping == MAPPING_SQUARE_ROOT) return square_root_place(value);
  if (mapping == MAPPING_LOG) return log_place(value);
  return histogram_place(value);
}

// A neighbour that has not escaped stands for a steep climb. One that is pending continues the other's slope.
Change change_across(PackedSample before, PackedSample centre, PackedSample after, float cliff) {
  float up_to = mix(-cliff, value_difference(centre, before), SAMPLE_KIND(before) == SAMPLE_ESCAPED);
  float on_from = mix(cliff, value_difference(after, centre), SAMPLE_KIND(after) == SAMPLE_ESCAPED);
  on_from = mix(on_from, 0.0f, SAMPLE_KIND(after) == SAMPLE_PENDING);
  up_to = mix(up_to, on_from, SAMPLE_KIND(before) == SAMPLE_PENDING);
  on_from = mix(on_from, up_to, SAMPLE_KIND(after) == SAMPLE_PENDING);
  Change change;
  change.slope = 0.5f * (up_to + on_from);
  change.bend = 0.5f * (on_from - up_to);
  return change;
}

// Lights a surface that climbs by (across, down) for each unit of length, from 45 degrees above the picture.
// The result is 0 where it is level, -1 in full shadow, and about 2 in a highlight.
float light_on(float across, float down) {
  float facing = -(across * style.light_x + down * style.light_y);
  float upright = 1.0f / sqrt(1.0f + across * across + down * down);
  float diffuse = (1.0f + facing) * upright - 1.0f;
  float mirror = max((0.866f + 0.5f * facing) * upright, 0.0f);
  mirror *= mirror * mirror;
  mirror *= mirror * mirror;
  mirror *= mirror * mirror;
  return max(1.3f * diffuse + 1.5f * (mirror - 0.0206f), -1.0f);
}

// Of an escaped sample.
Tone tone_of(Neighbourhood around, int mapping) {
  PackedSample origin;
  origin.low = style.origin_low;
  origin.high = style.origin_high;
  float value = value_difference(around.centre, origin);
  float height = style.relief_floor + max(value, 0.0f);
  Change across = change_across(around.left, around.centre, around.right, height);
  Change down = change_across(around.above, around.centre, around.below, height);
  // Bends count too, so that detail finer than the grid is steep without facing any way.
  float change = sqrt(across.slope * across.slope + down.slope * down.slope + across.bend * across.bend +
                      down.bend * down.bend);

  // The change across a picture's height is 1 / (ln 2 * the distance to the set). Deep views are near the set
  // everywhere, so it is weighed against how far the values have climbed already.
  float to_steepness = style.picture_height / ((sqrt(height) + 0.04f * height) * around.spacing);
  float steepness = change * to_steepness;
  // Gentle slopes stay unlit, so that open ground keeps its clear colour.
  float to_tilt = 1.5f * to_steepness / (steepness + 8.0f + 100.0f / (steepness + 0.001f));
  float light = style.slope_lighting * light_on(across.slope * to_tilt, down.slope * to_tilt);
  float openness = 1.0f - style.distance_shading * steepness / (1000.0f + steepness);

  Place place = place_of(max(value, style.least_value), mapping);
  float turn = style.first_turn + style.turns_per_unit * place.position;
  float turns_per_step = min(abs(style.turns_per_unit) * place.slope * change, 100.0f);

  Tone tone;
  tone.turn = turn - floor(turn);
  tone.blur = turns_per_step * turns_per_step / (0.4f + turns_per_step * turns_per_step);
  tone.shade = (1.0f + 0.95f * min(light, 0.0f)) * openness * openness;
  tone.gloss = 2.5f * max(light, 0.0f);
  return tone;
}

// The fourth component is 1: see layers.h.
vec4 escaped_colour(Tone tone) {
  float steps = tone.turn * float(PALETTE_STEPS);
  int first = int(steps) & (PALETTE_STEPS - 1);
  vec4 colour = palette[first] + (palette[first + 1] - palette[first]) * (steps - float(int(steps)));
  colour = colour + (palette[PALETTE_STEPS + 1] - colour) * tone.blur;
  // Shade deepens a colour as light bounced off it would, instead of greying it. Gloss never clips.
  float bounced = 0.7f * (1.0f - tone.shade);
  colour = colour * (colour * bounced + (1.0f - bounced)) * tone.shade;
  return colour * (1.0f + tone.gloss) / (colour * tone.gloss + 1.0f) + vec4(0.0f, 0.0f, 0.0f, 1.0f);
}

// Of a sample that has not escaped: all zero if it is unfinished.
vec4 unescaped_colour(PackedSample point) {
  return is_finished(point) ? vec4(style.interior_red, style.interior_green, style.interior_blue, 1.0f)
                            : vec4(0.0f);
}
