// Finds a frame's samples on an exponential map. Valid GLSL and C++; docs/posters-and-videos.md has the
// reasons. The includer declares `projection`, `map_planes` and `frame_planes`, and includes colour/numbers.h
// and colour/picture_place.h.

struct Polar {
  float log2_radius;
  float turns;  // from 0 to 1
};

// The map's sample that is nearest to a point, and the way from it to the point in steps to its neighbours.
struct Spot {
  int centre;
  int inner;
  int outer;
  int row;
  float across;
  float outwards;
};

struct Star {
  PackedSample centre;
  PackedSample before;
  PackedSample after;
  PackedSample inner;
  PackedSample outer;
};

// The angle in turns, by a Chebyshev series, since a GPU's own atan may be off by several columns.
float turns_of(float x, float y) {
  float t = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-20f);
  float t2 = t * t;
  float tail = 0.0152815108f + t2 * (-0.00881427097f + t2 * (0.00342330413f - t2 * 0.000630294515f));
  float turns = t * (0.159154824f + t2 * (-0.0530456073f + t2 * (0.0317403995f + t2 * (t2 * tail - 0.0221098703f))));
  turns = mix(turns, 0.25f - turns, abs(y) > abs(x));
  turns = mix(turns, 0.5f - turns, x < 0.0f);
  return 0.5f + mix(turns, -turns, y < 0.0f);
}

// The map ends half a pixel from the anchor.
Polar polar_of(int column, int row) {
  float right = float(column) + projection.origin_x;
  float down = float(row) + projection.origin_y;
  float x = right * projection.right_x + down * projection.down_x;
  float y = right * projection.right_y + down * projection.down_y;
  Polar polar;
  polar.log2_radius = 0.5f * log2_one_plus(max(x * x + y * y, 0.25f) - 1.0f);
  polar.turns = turns_of(x, y);
  return polar;
}

int level_at(float log2_radius) {
  return int(clamp(projection.log2_first_level - log2_radius, 0.0f, float(projection.last_level)));
}

// `share` is of the way round the sector.
Spot spot_on(TierWindow tier, int stride, float log2_radius, float share) {
  float to_steps = 1.0f / float(stride);
  float column = (share * tier.columns + float(MAP_MARGIN)) * to_steps;
  float row = clamp(log2_radius * tier.rows_per_octave + tier.row_at_one, 2.0f, float(tier.ring_rows - 4)) * to_steps;
  int nearest_column = int(column + 0.5f);
  int nearest_row = int(row + 0.5f);
  Spot spot;
  spot.across = column - float(nearest_column);
  spot.outwards = row - float(nearest_row);
  spot.row = nearest_row * stride;
  int in_ring = spot.row + tier.ring_start;
  int ring_samples = tier.ring_rows * tier.pitch;
  int unwrapped = tier.first_sample + in_ring * tier.pitch + nearest_column * stride;
  spot.centre = unwrapped - (in_ring >= tier.ring_rows ? ring_samples : 0);
  spot.inner = unwrapped - stride * tier.pitch - (in_ring - stride >= tier.ring_rows ? ring_samples : 0);
  spot.outer = unwrapped + stride * tier.pitch - (in_ring + stride >= tier.ring_rows ? ring_samples : 0);
  return spot;
}

// Van Leer's monotonised central slope: the mean of two where values are smooth, and none at a peak. Unlike
// interpolation it makes up no values at an edge or in detail that is finer than the map.
float limited_slope(float up_to, float on_from) {
  float most = 2.0f * min(abs(up_to), abs(on_from));
  return mix(0.0f, clamp(0.5f * (up_to + on_from), -most, most), up_to * on_from > 0.0f);
}

float value_slope(PackedSample before, PackedSample centre, PackedSample after) {
  return limited_slope(mix(-1e15f, value_difference(centre, before), SAMPLE_KIND(before) == SAMPLE_ESCAPED),
                       mix(1e15f, value_difference(after, centre), SAMPLE_KIND(after) == SAMPLE_ESCAPED));
}

// The nearest sample, with its escape value carried along the slope to the point itself.
PackedSample projected_sample(Star star, float across, float outwards) {
  float rise = across * value_slope(star.before, star.centre, star.after) +
               outwards * value_slope(star.inner, star.centre, star.outer);
  uint high = SAMPLE_COUNT_HIGH(star.centre);
  float most_fall = mix(1e9f, float(int(star.centre.low)) - 1.0f, (high | star.centre.low >> 30) == 0u);
  rise = clamp(rise, -max(most_fall, 0.0f), 1e9f);
  int detail = int(SAMPLE_DETAIL(star.centre)) - int((rise - float(int(rise))) * SAMPLE_DETAIL_UNIT);
  int carry = int(detail < 0) - int(detail > int(SAMPLE_DETAIL_MASK));
  int steps = int(rise) + carry;
  uint low = star.centre.low + uint(steps);

  uint is_in_time = uint(high < projection.limit_high + uint(star.centre.low <= projection.limit_low));
  uint if_escaped = 0u - (is_in_time & uint(SAMPLE_KIND(star.centre) == SAMPLE_ESCAPED));
  uint escaped_word = SAMPLE_HIGH_WORD(SAMPLE_ESCAPED, high + uint(low < star.centre.low) - uint(steps < 0),
                                       uint(detail + carry * int(SAMPLE_DETAIL_UNIT)));
  PackedSample projected;
  projected.low = low & if_escaped;
  projected.high = (escaped_word & if_escaped) | (SAMPLE_HIGH_WORD(SAMPLE_INTERIOR, 0u, 0u) & ~if_escaped);
  return projected;
}

// The factors bring the inner and the outer neighbour to the centre's units.
float carried_plane(int plane, Spot spot, int stride, float inner_factor, float outer_factor) {
  int first = plane * projection.sector_samples;
  float centre = map_planes[first + spot.centre];
  float before = map_planes[first + spot.centre - stride];
  float after = map_planes[first + spot.centre + stride];
  float inner = map_planes[first + spot.inner] * inner_factor;
  float outer = map_planes[first + spot.outer] * outer_factor;
  return centre + spot.across * limited_slope(centre - before, after - centre) +
         spot.outwards * limited_slope(centre - inner, outer - centre);
}

// The column and the row of a place on a picture are carried apart.
float carried_place(int plane, Spot spot, int stride) {
  int first = plane * projection.sector_samples;
  float centre = map_planes[first + spot.centre];
  if (centre == 0.0f) return 0.0f;
  float before = map_planes[first + spot.centre - stride];
  float after = map_planes[first + spot.centre + stride];
  float inner = map_planes[first + spot.inner];
  float outer = map_planes[first + spot.outer];
  float column = column_of_place(centre);
  float row = row_of_place(centre);
  return place_at(column + spot.across * limited_slope(column - column_of_place(before), column_of_place(after) - column) +
                      spot.outwards * limited_slope(column - column_of_place(inner), column_of_place(outer) - column),
                  row + spot.across * limited_slope(row - row_of_place(before), row_of_place(after) - row) +
                      spot.outwards * limited_slope(row - row_of_place(inner), row_of_place(outer) - row));
}

// A distance is in its own strip's pixels, and points along a gradient, which turns with the transpose.
void project_distance(int plane, TierWindow tier, Spot spot, int stride, float log2_radius, int pixel) {
  int in_strip = spot.row % tier.strip_rows;
  float inner_factor = mix(1.0f, 1.0f / tier.strip_growth, in_strip < stride);
  float outer_factor = mix(1.0f, tier.strip_growth, in_strip + stride >= tier.strip_rows);
  float x = carried_plane(plane, spot, stride, inner_factor, outer_factor);
  float y = carried_plane(plane + 1, spot, stride, inner_factor, outer_factor);
  float rows_out = float(in_strip) + spot.outwards * float(stride);
  float strip_pixel = tier.radians * exp2(log2_radius - rows_out / tier.rows_per_octave);

  float on_map = max(sqrt(x * x + y * y), 1e-19f);
  float right = (x * projection.right_x + y * projection.right_y) / on_map;
  float down = (x * projection.down_x + y * projection.down_y) / on_map;
  float steepening = max(sqrt(right * right + down * down), 1e-3f);
  float on_screen = clamp(on_map * strip_pixel / steepening, 1e-18f, 1e18f);
  int area = projection.width * projection.height;
  frame_planes[plane * area + pixel] = right / steepening * on_screen;
  frame_planes[(plane + 1) * area + pixel] = down / steepening * on_screen;
}

// `steps` is what projected_sample added to the count.
void project_planes(TierWindow tier, Spot spot, int stride, float log2_radius, int steps, int pixel) {
  int plane = 0;
  for (uint rest = projection.channels; rest != 0u; ++plane) {
    uint bit = rest & (0u - rest);
    rest -= bit;
    if ((bit & CHANNEL_DISTANCE) != 0u) {
      if ((rest & CHANNEL_DISTANCE) != 0u) project_distance(plane, tier, spot, stride, log2_radius, pixel);
      continue;
    }
    float value = map_planes[plane * projection.sector_samples + spot.centre];
    if ((bit & projection.picture_channels) != 0u) {
      value = carried_place(plane, spot, stride);
    } else if ((bit & (CHANNEL_COUNT | CHANNEL_ATOM | CHANNEL_PERIOD)) == 0u) {
      value = carried_plane(plane, spot, stride, 1.0f, 1.0f);
    }
    if (bit == CHANNEL_COUNT) value -= float(steps);
    if (bit == CHANNEL_ANGLE) value -= floor(value);
    frame_planes[plane * projection.width * projection.height + pixel] = value;
  }
}
