// From a sample and its four neighbours to a colour. Valid GLSL and C++; docs/colouring.md has the reasons.
// The includer declares `style`, `quantiles` (counted from the origin) and `palette` (PALETTE_STEPS + 1 colours
// in linear light, then their mean).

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
  float gain;   // multiplies the colour
  float gloss;  // is added to it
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
  uint count_high = SAMPLE_COUNT_HIGH(point);
  bool at_limit = count_high == style.limit_high ? point.low >= style.limit_low : count_high > style.limit_high;
  return SAMPLE_KIND(point) == SAMPLE_STOPPED ? at_limit : SAMPLE_KIND(point) != SAMPLE_PENDING;
}

Place linear_place(float value) {
  Place place;
  place.position = value;
  place.slope = 1.0f;
  return place;
}

// sqrt(knee + value) - sqrt(knee), in a form that does not cancel.
Place square_root_place(float value) {
  float held = max(value, -0.999f * style.knee);
  float root = sqrt(style.knee + held);
  Place place;
  place.position = held / (root + sqrt(style.knee));
  place.slope = 0.5f / root;
  return place;
}

Place log_place(float value) {
  float held = max(value, -0.999f * style.knee);
  Place place;
  place.position = 0.6931472f * log2_one_plus(held / style.knee);
  place.slope = 1.0f / (style.knee + held);
  return place;
}

Place histogram_place(float value) {
  int first = 0;
  for (int reach = QUANTILE_STEPS / 2; reach > 0; reach /= 2) {
    first += value >= quantiles[first + reach] ? reach : 0;
  }
  float width = max(quantiles[first + 1] - quantiles[first], 1e-6f);
  Place place;
  place.position = (float(first) + clamp((value - quantiles[first]) / width, 0.0f, 1.0f)) / float(QUANTILE_STEPS);
  place.slope = 1.0f / (width * float(QUANTILE_STEPS));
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
  float up_to = SAMPLE_KIND(before) == SAMPLE_ESCAPED ? value_difference(centre, before) : -cliff;
  float on_from = SAMPLE_KIND(after) == SAMPLE_ESCAPED ? value_difference(after, centre) : cliff;
  on_from = SAMPLE_KIND(after) == SAMPLE_PENDING ? 0.0f : on_from;
  up_to = SAMPLE_KIND(before) == SAMPLE_PENDING ? on_from : up_to;
  on_from = SAMPLE_KIND(after) == SAMPLE_PENDING ? up_to : on_from;
  Change change;
  change.slope = 0.5f * (up_to + on_from);
  change.bend = 0.5f * (on_from - up_to);
  return change;
}

// Of an escaped sample.
Tone tone_of(Neighbourhood around, int mapping) {
  PackedSample origin;
  origin.low = style.origin_low;
  origin.high = style.origin_high;
  float value = value_difference(around.centre, origin);
  float cliff = style.relief_knee + max(value, 0.0f);
  Change across = change_across(around.left, around.centre, around.right, cliff);
  Change down = change_across(around.above, around.centre, around.below, cliff);
  float smooth_squared = across.slope * across.slope + down.slope * down.slope;
  float rough_squared = across.bend * across.bend + down.bend * down.bend;
  float change = sqrt(smooth_squared + rough_squared);

  Place place = place_of(value, mapping);
  float turn = style.first_turn + style.turns_per_unit * place.position;
  float turns_per_step = min(abs(style.turns_per_unit) * place.slope * change, 10.0f);

  float to_relief = style.relief_scale / (cliff * around.spacing);
  float steepness = change * to_relief;
  float facing = -(across.slope * style.light_x + down.slope * style.light_y) * to_relief / (1.0f + steepness);

  Tone tone;
  tone.turn = turn - floor(turn);
  tone.blur = turns_per_step * turns_per_step / (0.1f + turns_per_step * turns_per_step);
  tone.gain = (1.0f + style.slope_lighting * facing) / (1.0f + style.distance_shading * 0.05f * steepness);
  tone.gloss = 0.0f;
  return tone;
}

// The fourth component, here and in a layer, is the stride that the colour came from.
vec4 escaped_colour(Tone tone) {
  float steps = tone.turn * float(PALETTE_STEPS);
  int first = clamp(int(steps), 0, PALETTE_STEPS - 1);
  vec4 colour = palette[first] + (palette[first + 1] - palette[first]) * (steps - float(first));
  colour = colour + (palette[PALETTE_STEPS + 1] - colour) * tone.blur;
  return colour * tone.gain + vec4(tone.gloss, tone.gloss, tone.gloss, 1.0f);
}

// Of a sample that has not escaped: all zero if it is unfinished.
vec4 unescaped_colour(PackedSample point) {
  return is_finished(point) ? vec4(style.interior_red, style.interior_green, style.interior_blue, 1.0f)
                            : vec4(0.0f);
}
