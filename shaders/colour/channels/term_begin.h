// Comes before the functions term_0 to term_11, which the host writes from the statistics' expressions. They are in
// floats whatever `real` is, so up to colour/channels/term_end.h this stands in for formula/reals.h.

STRUCT(TermLane) {
  float state0, state1, state2, state3, state4, state5, state6;
  float view0, view1, view2, view3, view4, view5;
  float result0;
};

FUNCTION TermLane term_lane(StatisticRules own, float z_re, float z_im, float u_re, float u_im, float c_re, float c_im,
                            float c_size) {
  TermLane lane = {z_re,      z_im,      u_re,      u_im,      c_re,      c_im,      c_size,
                   own.p1_re, own.p1_im, own.p2_re, own.p2_im, own.p3_re, own.p3_im, 0.0f};
  return lane;
}

#define TERM(slot, own, z, u, tally) \
  term_##slot(term_lane(own, z.re, z.im, u.re, u.im, tally.c_re, tally.c_im, tally.c_size))
#define ACCUMULATOR(slot, own) ACCUMULATOR_##slot

FUNCTION float exact_remainder(float a, float b, float c) {
#ifndef __OPENCL_VERSION__
  precise
#endif
  float rest = NEG_MUL_ADD(a, b, c);
  return rest;
}

#undef real
#define real float
#define LEAST min
#define GREATEST max
#define DIVIDE(a, b) ((a) / (b))
#define REDUCE exact_remainder
#define COPY_SIGN(size, source) FLOAT_WITH_BITS((BITS_OF(size) & 0x7fffffffu) | (BITS_OF(source) & 0x80000000u))
#define EXPONENT_OF(value) AS(float, AS(int, BITS_OF(value) >> 23 & 0xffu) - 127)
#define POWER_OF_TWO(exponent) FLOAT_WITH_BITS(AS(uint, clamp(exponent, -127.0f, 127.0f) + 127.0f) << 23)
