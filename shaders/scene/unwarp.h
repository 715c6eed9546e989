// The inverses of the functions of scene/warp.h, which must be included first. Valid GLSL and C++.

FUNCTION Pair unformed(WarpRules rules, Pair offset) {
  Pair unit = times(offset, 1.0f / rules.scale);
  Number norm = unit.x * unit.x + unit.y * unit.y + 1e-30f;
  if (rules.form == FORM_INVERSION) return times(unit, 1.0f / norm);
  if (rules.form == FORM_STRIP) return pair(-0.5f * log(norm) / rules.step_x, -ATAN2(-unit.y, -unit.x) / rules.step_y);
  if (rules.form == FORM_SPHERE) {
    Number ahead = 0.5f * (1.0f - norm);
    return pair(ATAN2(unit.x, ahead) / rules.step_x, ATAN2(unit.y, sqrt(unit.x * unit.x + ahead * ahead)) / rules.step_y);
  }
  if (rules.form == FORM_GROUND)
    return times(pair(offset.x, offset.y * rules.tilt_cosine), 1.0f / off_the_horizon(1.0f - offset.y * rules.tilt_slope));
  return offset;
}

FUNCTION Pair unfolded(Pair value, Fold fold) {
  Number x = fold.side * value.x;
  return pair(x * fold.turn.x - value.y * fold.turn.y, value.y * fold.turn.x + x * fold.turn.y);
}

// Where a pixel of one picture lies in another with the same warp, in the same sector of a kaleidoscope.
// `right`, `down` and `shift` take the offsets of the first to those of the second.
FUNCTION Pair carried(WarpRules from, WarpRules to, Pair right, Pair down, Pair shift, Pair pixel) {
  Pair offset = formed(from, pixel.x, pixel.y).offset;
  Fold fold = fold_at(from, offset);
  offset = folded(offset, fold);
  offset = pair(shift.x + offset.x * right.x + offset.y * down.x, shift.y + offset.x * right.y + offset.y * down.y);
  return unformed(to, unfolded(folded(offset, fold_at(to, offset)), fold));
}
