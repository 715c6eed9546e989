// The height that a sample asks for. Valid GLSL and C++. It follows colour/numbers.h, and the includer declares
// `profile`.

// The longest distance that counts, in texels. A formula whose test has no gradient gives a distance far above
// this.
#define LONGEST_DISTANCE 1e12f

// The squared change of the escape value, or 0 if the neighbour has none.
float squared_change(PackedSample neighbour, PackedSample centre) {
  float change = mix(0.0f, value_difference(neighbour, centre), SAMPLE_KIND(neighbour) == SAMPLE_ESCAPED);
  return change * change;
}

// The distance in texels for a formula that has none: that at which z^2 + c has the same slope of escape values.
float distance_by_slope(PackedSample centre, PackedSample left, PackedSample right, PackedSample above,
                        PackedSample below) {
  float squares = squared_change(left, centre) + squared_change(right, centre) + squared_change(above, centre) +
                  squared_change(below, centre);
  return 2.04f / sqrt(squares + 1e-20f);
}

float scale_of_texel(Tile tile, int index, float texel) {
  float x = tile.x + float(index & (TILE_SIDE - 1)) * texel;
  float y = tile.y + float(index / TILE_SIDE) * texel;
  return SCALE_AT(profile.growth, x * x + y * y);
}

// Cuts a slope into that many ledges, as layers of hard and soft rock do.
float terraced(float share, float ledges) {
  float part = share * ledges - float(int(share * ledges));
  return share + 0.8f * (part * part * (3.0f - 2.0f * part) - part) / ledges;
}

// These two give a height's share, from 0 at the bottom of the relief to 1 at its top.
float share_at_distance(float way) {
  float octaves = log2_one_plus(1.5f / (way + 1e-20f));
  float mountains = octaves / sqrt(octaves * octaves + 220.0f);
  float canyons = terraced(sqrt(way / (way + 0.3f)), 6.0f);
  float fall = way * (1.0f / 0.008f);
  float plateau = 0.4f / (1.0f + fall * fall) + 0.6f * terraced(1.0f / (1.0f + way * (1.0f / 0.09f)), 4.0f);
  return mix(mix(mountains, canyons, profile.shape == SHAPE_CANYONS), plateau, profile.shape == SHAPE_PLATEAU);
}

float share_at_value(PackedSample point) {
  PackedSample origin;
  origin.low = profile.origin_low;
  origin.high = profile.origin_high;
  float value = value_difference(point, origin);
  // Distant ground lies below the contrast range, and goes on falling there.
  float place = log2_one_plus(abs(value) * profile.per_knee) * profile.per_octave;
  place = mix(place, -place, value < 0.0f);
  float rise = mix(1.6f * place - 0.8f, 9.0f * place - 4.0f, profile.shape == SHAPE_PLATEAU);
  float share = 0.5f + 0.5f * rise / sqrt(1.0f + rise * rise);
  return mix(share, 1.0f - share, profile.shape == SHAPE_CANYONS);
}

// `share` counts only if the point has escaped. In mountains the set is a lake, below the highest peaks.
float wanted_height(PackedSample point, float share, float scale) {
  float inside = mix(mix(0.68f, 1.0f, profile.shape == SHAPE_PLATEAU), 0.0f, profile.shape == SHAPE_CANYONS);
  // Distant peaks grow with the scale, plains hardly at all, and lakes stay level.
  float outside = share * (1.0f + (scale - 1.0f) * share);
  return profile.bottom + profile.relief * mix(inside, outside, SAMPLE_KIND(point) == SAMPLE_ESCAPED);
}
