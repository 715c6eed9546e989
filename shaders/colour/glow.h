// Gathers a picture into the cells of its glow, and reads the glow back at a pixel. Valid GLSL and C++;
// colour/paint/glow.hpp explains the cells. The includer declares `picture_width`, `picture_height`, `columns`,
// `rows` and `vec4 light_at(int x, int y)`.

// The mean light in a cell. A pixel counts by as much of it as lies there.
vec4 cell_mean(int column, int row) {
  float width = float(picture_width) / float(columns);
  float height = float(picture_height) / float(rows);
  float left = float(column) * width;
  float top = float(row) * height;
  vec4 sum = vec4(0.0f);
  for (int y = int(top); float(y) < top + height && y < picture_height; ++y) {
    float tall = min(float(y + 1), top + height) - max(float(y), top);
    for (int x = int(left); float(x) < left + width && x < picture_width; ++x)
      sum = sum + light_at(x, y) * (tall * (min(float(x + 1), left + width) - max(float(x), left)));
  }
  return sum / (width * height);
}

// The three cells around a pixel along one axis, with the weights of a quadratic B-spline, which has no creases.
struct Taps {
  int before;
  int own;
  int after;
  float before_weight;
  float after_weight;
};

Taps taps_at(int pixel, int side, int cells) {
  float place = (float(pixel) + 0.5f) * (float(cells) / float(side));
  Taps taps;
  taps.own = int(min(place, float(cells - 1)));
  taps.before = taps.own - int(taps.own > 0);
  taps.after = taps.own + int(taps.own < cells - 1);
  float onward = place - float(taps.own);
  taps.before_weight = 0.5f * (1.0f - onward) * (1.0f - onward);
  taps.after_weight = 0.5f * onward * onward;
  return taps;
}

vec4 tapped(Taps taps, vec4 before, vec4 own, vec4 after) {
  return own + (before - own) * taps.before_weight + (after - own) * taps.after_weight;
}

// Screens a total of colour/totals.h with a glow.
vec4 glowing_total(vec4 total, vec4 glow) {
  return total + (vec4(float(grids_in(total[3]))) - total) * glow * vec4(1.0f, 1.0f, 1.0f, 0.0f);
}

vec4 light_of_total(vec4 total) {
  return total / max(float(grids_in(total[3])), 1.0f);
}
