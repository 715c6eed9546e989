// From a sample and its four neighbours to a lit relief. Valid GLSL and C++; docs/colouring.md has the reasons.
// The includer declares `style`.

// A sample and its neighbours, `spacing` samples away. One that lies off the grid is given as pending.
struct Neighbourhood {
  PackedSample centre;
  PackedSample left;
  PackedSample right;
  PackedSample above;
  PackedSample below;
  float spacing;
};

struct Relief {
  float value;    // the escape value, counted from the origin
  float change;   // of the escape value, from one neighbour to the next
  float turning;  // of its gradient likewise, as a share of the gradient's length

  // As ColourSource describes them.
  float slope;
  float rise;
  float steepness;
  float direction;
  float light;
  float drop;

  float shade;  // from 0 (black) to 1 (the layers' colour)
  float gloss;  // brightens that colour, from 0
  float shine;  // whitens it, from 0 to 1
};

bool is_finished(PackedSample point) {
  uint needed_high = style.limit_high + uint(point.low < style.limit_low);
  uint short_of_limit = uint(SAMPLE_COUNT_HIGH(point) < needed_high);
  // SAMPLE_PENDING is 0, so this is the one kind that is unfinished at this count, besides pending itself.
  uint unfinished_kind = SAMPLE_STOPPED * short_of_limit;
  return (uint(SAMPLE_KIND(point) != SAMPLE_PENDING) & uint(SAMPLE_KIND(point) != unfinished_kind)) != 0u;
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

float drop_to(PackedSample neighbour, PackedSample centre) {
  float drop = mix(1e9f, value_difference(centre, neighbour), SAMPLE_KIND(neighbour) == SAMPLE_ESCAPED);
  return mix(max(drop, 0.0f), 0.0f, SAMPLE_KIND(neighbour) == SAMPLE_PENDING);
}

Arms arms_towards(PackedSample before, PackedSample after, int x, int y, int step_x, int step_y) {
  return arms_of(style.scatter, style.grid_x + x, style.grid_y + y, step_x, step_y,
                 SAMPLE_KIND(before) != SAMPLE_PENDING, SAMPLE_KIND(after) != SAMPLE_PENDING);
}

// The height of a picture, in samples, whose lines those of smaller pictures are shaded to match.
#define FINE_PICTURE_HEIGHT 2160.0f

// Above 0 only where the sample is a peak or a pit along that axis.
float roughness_of(Change change) {
  return max(change.bend * change.bend - change.slope * change.slope, 0.0f);
}

// Detail finer than the grid changes as much between the samples of a larger picture, so there it is steeper. This is
// the factor that makes up for that: 1 on smooth ground.
float hidden_steepness(Change across, Change down, float change, float spacing) {
  float rough_share = (roughness_of(across) + roughness_of(down)) / (change * change + 1e-20f);
  float finer = max(FINE_PICTURE_HEIGHT * spacing / style.picture_height - 1.0f, 0.0f);
  return 1.0f + style.fine_shading * finer * rough_share;
}

// The relief of the escaped sample at (x, y) in the grid. Whether the style has a scatter is given apart, so that
// the CPU has a loop for each case. The light is the style's, unless mirrors reflect it.
Relief relief_of(Neighbourhood around, int x, int y, bool is_scattered, float light_x, float light_y) {
  PackedSample origin;
  origin.low = style.origin_low;
  origin.high = style.origin_high;
  float value = value_difference(around.centre, origin);
  float height = style.relief_floor + max(value, 0.0f);
  Changes changes;
  changes.across = change_across(around.left, around.centre, around.right, height);
  changes.down = change_across(around.above, around.centre, around.below, height);
  if (is_scattered) {
    changes = unscattered(changes, arms_towards(around.left, around.right, x, y, 1, 0),
                          arms_towards(around.above, around.below, x, y, 0, 1));
  }
  Change across = changes.across;
  Change down = changes.down;
  // Bends count too, so that detail finer than the grid is steep without facing any way.
  float change = sqrt(across.slope * across.slope + down.slope * down.slope + across.bend * across.bend +
                      down.bend * down.bend);

  // The change across a picture's height is 1 / (ln 2 * the distance to the set). Deep views are near the set
  // everywhere, so it is weighed against how far the values have climbed already.
  float to_steepness = style.picture_height / ((sqrt(height) + 0.04f * height) * around.spacing);
  float steepness = change * to_steepness;
  // Gentle slopes stay unlit, so that open ground keeps its clear colour.
  float to_tilt = style.tilt * to_steepness / (steepness + 8.0f + 100.0f / (steepness + 0.001f));
  float rise = -(across.slope * light_x + down.slope * light_y);
  float facing = rise * to_tilt;
  float upright = 1.0f / sqrt(1.0f + (across.slope * across.slope + down.slope * down.slope) * to_tilt * to_tilt);

  // The light is 45 degrees above the picture. It is 0 on level ground, -1 in full shadow, and about 2 in a
  // highlight.
  float diffuse = (1.0f + facing) * upright - 1.0f;
  float mirror = max((0.866f + 0.5f * facing) * upright, 0.0f);
  mirror *= mirror * mirror;
  mirror *= mirror * mirror;
  mirror *= mirror * mirror;
  float light = style.slope_lighting * max(1.3f * diffuse + 1.5f * (mirror - 0.0206f), -1.0f);
  float full_steepness = steepness * hidden_steepness(across, down, change, around.spacing);
  float openness = 1.0f - style.distance_shading * full_steepness / (style.line_steepness + full_steepness);

  Relief relief;
  relief.value = value;
  relief.change = change;
  // Slight bends may be mere rounding, so on smooth ground the steepness stands in for them.
  float bend = 2.0f * sqrt(across.bend * across.bend + down.bend * down.bend) / (change + 1e-20f);
  relief.turning = 4.0f * change / (sqrt(height + 25.0f) + 0.04f * height) + max(bend - 0.1f, 0.0f);
  relief.slope = change * style.picture_height / around.spacing;
  relief.rise = rise * style.picture_height / around.spacing;
  relief.steepness = full_steepness / style.line_steepness;
  relief.direction = 0.5f + 0.15915494f * angle_of(-rise, across.slope * light_y - down.slope * light_x);
  relief.light = 0.5f + 0.5f * facing * upright;
  relief.drop = max(max(drop_to(around.left, around.centre), drop_to(around.right, around.centre)),
                    max(drop_to(around.above, around.centre), drop_to(around.below, around.centre)));
  relief.shade = (1.0f + 0.95f * min(light, 0.0f)) * openness * openness;
  relief.gloss = style.gloss * max(light, 0.0f);
  relief.shine = style.shine * mirror * mirror * openness;
  return relief;
}

// Colours are in linear light. The result's fourth component is 1: see totals.h.
vec4 lit(vec4 colour, float shade, float gloss, float shine) {
  // Shade deepens a colour as light bounced off it would, instead of greying it. Gloss never clips.
  float bounced = 0.7f * (1.0f - shade);
  vec4 kept = colour * (colour * bounced + (1.0f - bounced)) * shade;
  vec4 offered = vec4(style.shadow_red, style.shadow_green, style.shadow_blue, 1.0f) * (1.0f - shade) + shade;
  vec4 glossy = kept * (1.0f + gloss) / (kept * gloss + offered);
  return glossy * (1.0f - shine) + vec4(shine, shine, shine, 1.0f);
}

// The colour of a sample that has not escaped, before any layer: all zero if it is unfinished.
vec4 unescaped_colour(PackedSample point) {
  return is_finished(point) ? vec4(style.interior_red, style.interior_green, style.interior_blue, 1.0f)
                            : vec4(0.0f);
}
