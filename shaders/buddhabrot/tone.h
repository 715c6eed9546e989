// Turns counts into light. Valid GLSL, OpenCL C and C++. Whoever includes it supplies TONE, CELL_WORD and LEVEL.

#define TONE_UINT(index) AS(uint, TONE(index))
// A packed sample holds a level below this.
#define HIGHEST_LEVEL 1e9f

STRUCT(Triple) {
  float x;
  float y;
  float z;
};

FUNCTION float count_in(LAUNCH_PARAMETERS, uint cell, uint band) {
  uint low = CELL_WORD(cell, band);
  uint carries = (CELL_WORD(cell, BANDS) >> (band * CARRY_BITS)) & ((1u << CARRY_BITS) - 1u);
  return AS(float, low) + AS(float, carries) * 4294967296.0f;
}

FUNCTION Triple triple(float x, float y, float z) {
  Triple made;
  made.x = x;
  made.y = y;
  made.z = z;
  return made;
}

// a + b * factor
FUNCTION Triple added(Triple a, Triple b, float factor) {
  return triple(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

#define EXPOSURE(index, word) TONE(TONE_EXPOSURES + (index) * EXPOSURE_WORDS + (word))
#define EACH_EXPOSURE(word) triple(EXPOSURE(0, word), EXPOSURE(1, word), EXPOSURE(2, word))

FUNCTION Triple levels_of_cells(LAUNCH_PARAMETERS, uint x, uint y) {
  uint shrink = TONE_UINT(TONE_SHRINK);
  uint left = TONE_UINT(TONE_X) + x * shrink;
  uint top = TONE_UINT(TONE_Y) + y * shrink;
  uint right = min(left + shrink, TONE_UINT(TONE_GRID_WIDTH));
  uint bottom = min(top + shrink, TONE_UINT(TONE_GRID_HEIGHT));
  float share = 1.0f / AS(float, (right - left) * (bottom - top));
  Triple counts = triple(0.0f, 0.0f, 0.0f);
  for (uint row = top; row < bottom; ++row) {
    for (uint column = left; column < right; ++column) {
      uint cell = TONE_UINT(TONE_FIRST_CELL) + row * TONE_UINT(TONE_GRID_WIDTH) + column;
      counts = added(counts,
                     triple(count_in(LAUNCH_ARGUMENTS, cell, 0u), count_in(LAUNCH_ARGUMENTS, cell, 1u),
                            count_in(LAUNCH_ARGUMENTS, cell, 2u)),
                     share);
    }
  }
  Triple levels = added(triple(0.0f, 0.0f, 0.0f), EACH_EXPOSURE(EXPOSURE_GAINS), counts.x);
  levels = added(levels, EACH_EXPOSURE(EXPOSURE_GAINS + 1), counts.y);
  return added(levels, EACH_EXPOSURE(EXPOSURE_GAINS + 2), counts.z);
}

// An escaped sample with that value.
FUNCTION PackedSample sample_of_level(float level) {
  level = min(level, HIGHEST_LEVEL);
  PackedSample point;
  point.low = AS(uint, level);
  point.high = SAMPLE_HIGH_WORD(SAMPLE_ESCAPED, 0u, AS(uint, (1.0f - (level - floor(level))) * SAMPLE_DETAIL_UNIT));
  return point;
}

// The share of a detail that is kept: most of one that stands out from noise of that variance.
FUNCTION float kept_share(Triple detail, Triple variance, float scale) {
  float excess = (detail.x * detail.x / variance.x + detail.y * detail.y / variance.y + detail.z * detail.z / variance.z) / scale;
  excess = min(excess, 1e9f);
  return excess * excess / (1.0f + excess * excess);
}

// A place beyond either end of a row is mirrored into it.
FUNCTION int mirrored(int place, int places) {
  return min(max(min(max(place, -1 - place), 2 * places - 1 - place), 0), places - 1);
}

// The mean under a wide tent, with what a narrow tent and then the pixel itself add to it.
FUNCTION Triple smoothed_levels(LAUNCH_PARAMETERS, uint x, uint y) {
  int width = AS(int, TONE(TONE_GRID_WIDTH));
  int height = AS(int, TONE(TONE_GRID_HEIGHT));
  int middle_x = AS(int, TONE_UINT(TONE_X) + x);
  int middle_y = AS(int, TONE_UINT(TONE_Y) + y);
  Triple wide = triple(0.0f, 0.0f, 0.0f);
  Triple narrow = wide;
  for (int down = -SMOOTHING_REACH; down <= SMOOTHING_REACH; ++down) {
    int row = mirrored(middle_y + down, height) * width;
    int middle = row + middle_x;
#define BOTH_SIDES(by) added(LEVEL(row + mirrored(middle_x - by, width)), LEVEL(row + mirrored(middle_x + by, width)), 1.0f)
    Triple narrow_row = added(BOTH_SIDES(1), LEVEL(middle), 2.0f);
    Triple wide_row = added(added(BOTH_SIDES(3), BOTH_SIDES(2), 2.0f), added(narrow_row, BOTH_SIDES(1), 0.5f), 2.0f);
    int away = max(down, -down);
    wide = added(wide, wide_row, AS(float, 4 - away) / 256.0f);
    narrow = added(narrow, narrow_row, AS(float, max(2 - away, 0)) / 16.0f);
  }
  Triple fine = added(LEVEL(middle_y * width + middle_x), narrow, -1.0f);
  Triple coarse = added(narrow, wide, -1.0f);
  Triple noise = EACH_EXPOSURE(EXPOSURE_VARIANCE);
  Triple variance = triple(noise.x * narrow.x + 1e-12f, noise.y * narrow.y + 1e-12f, noise.z * narrow.z + 1e-12f);
  // The scales are the variances of those two details in white noise, summed over the levels.
  float keeps_fine = kept_share(fine, variance, 3.0f * 0.64f);
  float keeps_coarse = max(kept_share(coarse, variance, 3.0f * 0.074f), keeps_fine);
  return added(added(wide, coarse, keeps_coarse), fine, keeps_fine);
}

FUNCTION Triple exposed(LAUNCH_PARAMETERS, Triple light, int index, float level) {
  float above_black = max(level - EXPOSURE(index, EXPOSURE_BLACK), 1e-20f);
  float brightness = exp2(clamp(EXPOSURE(index, EXPOSURE_GAMMA) * log2(above_black), -60.0f, 30.0f));
  return added(light,
               triple(EXPOSURE(index, EXPOSURE_LIGHT), EXPOSURE(index, EXPOSURE_LIGHT + 1), EXPOSURE(index, EXPOSURE_LIGHT + 2)),
               brightness);
}

// As on film, each primary nears 1 without reaching it, so the brightest parts turn white.
FUNCTION Triple light_of_levels(LAUNCH_PARAMETERS, Triple levels) {
  Triple light = exposed(LAUNCH_ARGUMENTS, triple(0.0f, 0.0f, 0.0f), 0, levels.x);
  light = exposed(LAUNCH_ARGUMENTS, light, 1, levels.y);
  light = exposed(LAUNCH_ARGUMENTS, light, 2, levels.z);
  return triple(1.0f - exp2(-min(light.x, 30.0f)), 1.0f - exp2(-min(light.y, 30.0f)), 1.0f - exp2(-min(light.z, 30.0f)));
}
