// The plain loop, one sample to a thread. Steps run in blocks with one escape test at the end; the block in
// which a point escapes is undone and taken again in smaller ones.

#include "quadratic/formula.h"
#include "devices/pixel.h"

#define OPENING_STEPS 40u

#define STEP PLAIN_STEP(real, re, im, c_re, c_im)

#define TRY_BLOCK(length, block)  \
  real old_re = re;               \
  real old_im = im;               \
  block;                          \
  if (!IS_INSIDE(NORM(re, im))) { \
    re = old_re;                  \
    im = old_im;                  \
    escapes = true;               \
    break;                        \
  }                               \
  steps += (length);

KERNEL {
  bool julia = HAS_FLAG(LAUNCH_JULIA);
  Pixel pixel = take_pixel(LAUNCH_ARGUMENTS, LANE, julia ? 0u : 1u);
  if (!pixel.has_work) return;
  if (HAS_FLAG(LAUNCH_TESTS_INTERIOR) && IS_KNOWN_INTERIOR(pixel.re, pixel.im)) {
    store_interior(LAUNCH_ARGUMENTS, pixel);
    return;
  }
  real c_re = julia ? launch.julia_re : pixel.re;
  real c_im = julia ? launch.julia_im : pixel.im;
  real re = pixel.re;
  real im = pixel.im;
  if (pixel.resumes) {
    re = saved[pixel.index].re;
    im = saved[pixel.index].im;
  }

  uint budget = min(pixel.remaining, launch.budget);
  uint steps = 0u;
  bool escapes = false;
#ifndef SHORT_CODE  // a driver that emulates doubles takes seconds to compile each copy of the step
  // Most points escape early, and should not pay for a long block.
  while (steps + 8u <= min(budget, OPENING_STEPS)) {
    TRY_BLOCK(8u, EIGHT_TIMES(STEP))
  }
  if (!escapes) {
    real seen_re = re;
    real seen_im = im;
    uint next_snapshot = 64u;
    while (steps + 32u <= budget) {
      TRY_BLOCK(32u, TWICE(TWICE(EIGHT_TIMES(STEP))))
      if (ABS(re - seen_re) + ABS(im - seen_im) <= launch.cycle_tolerance) {
        store_interior(LAUNCH_ARGUMENTS, pixel);
        return;
      }
      if (steps >= next_snapshot) {
        seen_re = re;
        seen_im = im;
        next_snapshot = steps + steps / 2u;
      }
    }
    while (steps + 8u <= budget) {
      TRY_BLOCK(8u, EIGHT_TIMES(STEP))
    }
  }
#endif

  real norm = NORM(re, im);
  while (IS_INSIDE(norm) && steps < budget) {
    STEP;
    norm = NORM(re, im);
    ++steps;
  }
  if (!IS_INSIDE(norm)) {
    store_escaped(LAUNCH_ARGUMENTS, pixel, steps, AS(float, norm));
    return;
  }
  SavedPoint point;
  point.re = re;
  point.im = im;
  store_stopped(LAUNCH_ARGUMENTS, pixel, steps, point);
}
