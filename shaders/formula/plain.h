// The plain loop of any formula, one sample to a thread. As in iterate/plain.h, steps run in blocks with one
// escape test at the end. The formula gives EACH_LINE, which takes the operations of `line`, and BLOCK, the
// steps of whole turns through its lines.

#include "common/formula.h"
#include "formula/escape.h"

STRUCT(Point) {
  real re;
  real im;
};

FUNCTION Point times(Point z, real re, real im) {
  COMPLEX_MUL_ADD(real, z.re, z.im, re, im, AS(real, 0), AS(real, 0))
  return z;
}

FUNCTION Point square_plus(Point z, Point c) {
  PLAIN_STEP(real, z.re, z.im, c.re, c.im)
  return z;
}

#define STORE kept = z;
#define MULTIPLY z = times(z, kept.re, kept.im);
#define SQUARE z = times(z, z.re, z.im);
#define ABS_X z.re = ABS(z.re);
#define ABS_Y z.im = ABS(z.im);
#define NEG_X z.re = -z.re;
#define NEG_Y z.im = -z.im;
#define ROTATE(cosine, sine) z = times(z, AS(real, cosine), AS(real, sine));
#define OPERAND(index)
#define ADD     \
  z.re += c.re; \
  z.im += c.im;
#define SQUARE_ADD z = square_plus(z, c);

FUNCTION Point take_step(uint line, Point z, Point c) {
  Point kept = z;
  EACH_LINE
  return z;
}

FUNCTION float norm_of(Point z) {
  return AS(float, NORM(z.re, z.im));
}

#define STEP(line) z = take_step(line, z, c);

KERNEL {
  bool julia = HAS_FLAG(LAUNCH_JULIA);
  Pixel pixel = take_pixel(LAUNCH_ARGUMENTS, LANE, julia ? 0u : 1u);
  if (!pixel.has_work) return;
  Point c;
  c.re = julia ? launch.julia_re : pixel.re;
  c.im = julia ? launch.julia_im : pixel.im;
  Point z;
  z.re = pixel.resumes ? saved[pixel.index].re : pixel.re;
  z.im = pixel.resumes ? saved[pixel.index].im : pixel.im;

  uint budget = min(pixel.remaining, launch.budget);
  uint steps = 0u;
  uint line = line_at(pixel, 0u);
  bool may_take_blocks = true;
  while (steps < budget && !has_escaped(line, norm_of(z))) {
#ifndef SHORT_CODE
    if (may_take_blocks && line == 0u) {
      may_take_blocks = false;
      Point seen = z;
      uint next_snapshot = 32u;
      for (; steps + BLOCK_STEPS <= budget; steps += BLOCK_STEPS) {
        Point before = z;
        BLOCK
        if (has_escaped(0u, norm_of(z))) {
          z = before;
          break;
        }
        if (ABS(z.re - seen.re) + ABS(z.im - seen.im) <= launch.cycle_tolerance) {
          store_interior(LAUNCH_ARGUMENTS, pixel);
          return;
        }
        if (steps >= next_snapshot) {
          seen = z;
          next_snapshot = steps + steps / 2u;
        }
      }
      if (steps == budget) break;
    }
#endif
    STEP(line)
    line = (line + 1u) % LINES;
    ++steps;
  }

  if (has_escaped(line, norm_of(z))) {
    store_value(LAUNCH_ARGUMENTS, pixel, steps, norm_of(z));
    return;
  }
  SavedPoint point;
  point.re = z.re;
  point.im = z.im;
  store_stopped(LAUNCH_ARGUMENTS, pixel, steps, point);
}
