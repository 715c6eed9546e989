// From a pixel of a warped picture to its offset in the flat view. Valid GLSL, OpenCL C and C++.
// Both count x to the right and y down. The includer defines Number and ATAN2, and has scene/warp_rules.h.

#include "numeric/half_angle.h"

#define WHOLE_TURN 6.2831853f

STRUCT(Pair) {
  Number x;
  Number y;
};

STRUCT(Warped) {
  Pair offset;
  Pair right;  // how it changes from one pixel to the next
  Pair down;
};

// A turn, and then perhaps a reflection, into the wedge that a kaleidoscope shows.
STRUCT(Fold) {
  Pair turn;
  Number side;  // 1 or -1
};

FUNCTION Pair pair(Number x, Number y) {
  Pair result;
  result.x = x;
  result.y = y;
  return result;
}

FUNCTION Pair times(Pair value, Number factor) {
  return pair(value.x * factor, value.y * factor);
}

FUNCTION Pair cosine_and_sine(Number radians_turned) {
  DECLARE_HALF_ANGLE(Number, radians_turned)
  return pair((half_cosine - half_sine) * (half_cosine + half_sine), 2.0f * half_sine * half_cosine);
}

// The inversion. It has no value at the very middle, which is moved by a quarter of a pixel.
FUNCTION Warped inverted(Number scale, Number x, Number y) {
  x = x * x + y * y < 0.0625f ? AS(Number, 0.25f) : x;
  Number inverse = 1.0f / (x * x + y * y);
  Number factor = scale * inverse;
  Warped result;
  result.offset = pair(factor * x, factor * y);
  result.right = times(pair(y * y - x * x, -2.0f * x * y), factor * inverse);
  result.down = pair(result.right.y, -result.right.x);
  return result;
}

// The polar strip: -scale * e^(-step * (x + i y)), which is upright along the middle row.
FUNCTION Warped unrolled(WarpRules rules, Number x, Number y) {
  Number most_growth = 48.0f;  // past any reach, and short of overflow
  Warped result;
  result.offset = times(cosine_and_sine(-y * rules.step_y), -rules.scale * exp(min(-x * rules.step_x, most_growth)));
  result.right = times(result.offset, -rules.step_x);
  result.down = pair(-result.right.y, result.right.x);
  return result;
}

// The stereographic image of the direction at a longitude and a latitude.
FUNCTION Warped on_sphere(WarpRules rules, Number x, Number y) {
  Pair longitude = cosine_and_sine(x * rules.step_x);
  Pair latitude = cosine_and_sine(y * rules.step_y);
  // The denominator, 1 + cos longitude cos latitude, is a^2 + b^2, in which nothing cancels.
  Number a = cosine_and_sine(0.5f * (x * rules.step_x + y * rules.step_y)).x;
  Number b = cosine_and_sine(0.5f * (x * rules.step_x - y * rules.step_y)).x;
  Number inverse = 1.0f / (a * a + b * b + 1e-14f);
  Number factor = rules.scale * inverse;
  Pair upwards = times(pair(-latitude.y * longitude.y, 2.0f * a * b), factor * inverse);
  Warped result;
  result.offset = pair(factor * latitude.x * longitude.y, factor * latitude.y);
  result.right = times(pair(upwards.y, -upwards.x), latitude.x * rules.step_x);
  result.down = times(upwards, rules.step_y);
  return result;
}

// Keeps a divisor from being zero on the horizon.
FUNCTION Number off_the_horizon(Number divisor) {
  return divisor * divisor < 1e-10f ? AS(Number, 1e-5f) : divisor;
}

// The ground under a tilted camera. Above the horizon it gives the ground behind the camera.
FUNCTION Warped on_ground(WarpRules rules, Number x, Number y) {
  Number inverse = 1.0f / off_the_horizon(rules.tilt_cosine + y * rules.tilt_slope);
  Warped result;
  result.right = pair(rules.tilt_cosine * inverse, 0.0f);
  result.offset = pair(x * result.right.x, y * inverse);
  result.down = times(pair(-result.offset.x * rules.tilt_slope, result.right.x), inverse);
  return result;
}

// Applies the warp's form, without its mirrors.
FUNCTION Warped formed(WarpRules rules, Number x, Number y) {
  Warped result;
  result.offset = pair(x, y);
  result.right = pair(1.0f, 0.0f);
  result.down = pair(0.0f, 1.0f);
  if (rules.form == FORM_INVERSION) result = inverted(rules.scale, x, y);
  if (rules.form == FORM_STRIP) result = unrolled(rules, x, y);
  if (rules.form == FORM_SPHERE) result = on_sphere(rules, x, y);
  if (rules.form == FORM_GROUND) result = on_ground(rules, x, y);
  return result;
}

// The fold that takes an offset into the wedge, which reaches clockwise from straight up to the next mirror.
FUNCTION Fold fold_at(WarpRules rules, Pair offset) {
  Fold fold;
  fold.turn = pair(1.0f, 0.0f);
  fold.side = 1.0f;
  if (rules.mirrors == 0) return fold;
  Number sector = WHOLE_TURN / AS(Number, rules.mirrors);
  Number most = floor(0.5f * AS(Number, rules.mirrors));
  Number sectors = floor(ATAN2(offset.x, 1e-20f - offset.y) / sector + 0.5f);
  fold.turn = cosine_and_sine(min(max(sectors, -most), most) * sector);
  if (offset.x * fold.turn.x + offset.y * fold.turn.y < 0.0f) fold.side = -1.0f;
  return fold;
}

FUNCTION Pair folded(Pair value, Fold fold) {
  return pair(fold.side * (value.x * fold.turn.x + value.y * fold.turn.y), value.y * fold.turn.x - value.x * fold.turn.y);
}

FUNCTION Warped warped(WarpRules rules, Number x, Number y) {
  Warped result = formed(rules, x, y);
  Fold fold = fold_at(rules, result.offset);
  // Offsets are cut to the reach. Their length is taken in units of it, since the squares themselves may overflow.
  Pair share = times(result.offset, 1.0f / rules.reach);
  Number factor = 1.0f / sqrt(max(share.x * share.x + share.y * share.y, AS(Number, 1.0f)));
  result.offset = times(folded(result.offset, fold), factor);
  result.right = times(folded(result.right, fold), factor);
  result.down = times(folded(result.down, fold), factor);
  return result;
}

// Converts a distance estimate from pixels of the flat view to pixels of the picture. Its inverse transforms as a
// gradient.
FUNCTION Pair warped_distance(Warped at, Pair flat_distance) {
  Number size = max(max(flat_distance.x, -flat_distance.x), max(flat_distance.y, -flat_distance.y)) + 1e-30f;
  Pair way = times(flat_distance, 1.0f / size);
  Pair slope = pair(at.right.x * way.x + at.right.y * way.y, at.down.x * way.x + at.down.y * way.y);
  Number share = (way.x * way.x + way.y * way.y) / (slope.x * slope.x + slope.y * slope.y + 1e-12f);
  return times(times(slope, share), size);
}

// A direction of the flat view, as the picture shows it at a pixel. Mirrors reflect the light by it.
FUNCTION Pair shown_direction(WarpRules rules, Number x, Number y, Pair direction) {
  // The direction is the same all along a row of a strip, whose offsets may be too long to square.
  Pair shown = warped_distance(warped(rules, rules.form == FORM_STRIP ? AS(Number, 0.0f) : x, y), direction);
  return times(shown, 1.0f / sqrt(shown.x * shown.x + shown.y * shown.y + 1e-36f));
}
