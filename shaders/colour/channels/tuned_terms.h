// The built-in expressions of scene/look/look_channels.cpp, written out for the CPU's scalars and SIMD lanes. There a
// call to a lane machine would cost more than the term. Kernels have no use for these. Include it after
// colour/channels/tally.h.

// One bit of the power `density`, from the highest down.
FUNCTION Wide raised(Wide power, Wide base, int density, int bit) {
  if (density < 2 * bit) return power;
  power = product(power, power);
  if ((density & bit) != 0) return product(power, base);
  return power;
}

FUNCTION Floats stripe_term(Wide u, int density) {
  Wide power = raised(raised(u, u, density, 8), u, density, 4);
  return MUL_ADD(raised(raised(power, u, density, 2), u, density, 1).im, 0.5f, 0.5f);
}

FUNCTION Floats triangle_term(Wide z, Floats c_re, Floats c_im, Floats c_size) {
  Floats w_re = z.re - c_re;
  Floats w_im = z.im - c_im;
  Floats w_size = sqrt(NORM(w_re, w_im));
  Floats smaller = min(w_size, c_size);
  Floats excess = MUL_ADD(smaller, smaller, 2.0f * MUL_ADD(w_re, c_re, w_im * c_im));
  return 0.5f + excess / MUL_ADD(sqrt(NORM(z.re, z.im)) + max(w_size, c_size), MUL_ADD(2.0f, smaller, 0.001f), 1e-30f);
}

FUNCTION Floats trap_term(scene::Statistic::Form form, const StatisticRules& own, Wide z) {
  Wide offset = wide(z.re - own.p1_re, z.im - own.p1_im, 0);
  if (form == scene::Statistic::Form::Ring) return ABS(sqrt(NORM(offset.re, offset.im)) - own.p2_re);
  offset = product(offset, wide(own.p2_re, own.p2_im, 0));
  if (form == scene::Statistic::Form::Line) return ABS(offset.im);
  return min(ABS(offset.re), ABS(offset.im));
}
