// The plain loop for OpenCL on a CPU: each work-item takes WIDTH samples in one vector.

#include "quadratic/formula.h"
#include "devices/pixel.h"

#define PASTE(a, b) a##b
#define WITH_WIDTH(name, width) PASTE(name, width)
#define VECTOR(name) WITH_WIDTH(name, WIDTH)
#ifdef DOUBLES
#define Reals VECTOR(double)
#define Masks VECTOR(long)
#define Mask long
#else
#define Reals VECTOR(float)
#define Masks VECTOR(int)
#define Mask int
#endif

#define STEP PLAIN_STEP(Reals, re, im, c_re, c_im)
#define BLOCK_STEPS 16u

KERNEL {
  bool julia = HAS_FLAG(LAUNCH_JULIA);
  Pixel pixels[WIDTH];
  real point_re[WIDTH], point_im[WIDTH], z_re[WIDTH], z_im[WIDTH];
  Mask budgets[WIDTH];
  for (uint i = 0u; i < WIDTH; ++i) {
    Pixel pixel = take_pixel(LAUNCH_ARGUMENTS, LANE * WIDTH + i, julia ? 0u : 1u);
    if (pixel.has_work && HAS_FLAG(LAUNCH_TESTS_INTERIOR) && IS_KNOWN_INTERIOR(pixel.re, pixel.im)) {
      store_interior(LAUNCH_ARGUMENTS, pixel);
      pixel.has_work = false;
    }
    pixels[i] = pixel;
    point_re[i] = julia ? launch.julia_re : pixel.re;
    point_im[i] = julia ? launch.julia_im : pixel.im;
    z_re[i] = pixel.resumes ? saved[pixel.index].re : pixel.re;
    z_im[i] = pixel.resumes ? saved[pixel.index].im : pixel.im;
    budgets[i] = pixel.has_work ? min(pixel.remaining, launch.budget) : 0u;
  }
  Reals c_re = VECTOR(vload)(0, point_re);
  Reals c_im = VECTOR(vload)(0, point_im);
  Reals re = VECTOR(vload)(0, z_re);
  Reals im = VECTOR(vload)(0, z_im);
  Masks budget = VECTOR(vload)(0, budgets);

  // A lane that stops keeps the last z that it reached inside, while the vector runs on.
  Reals kept_re = re, kept_im = im, seen_re = re, seen_im = im;
  Masks steps = 0, periodic = 0;
  Masks running = budget >= (Masks)BLOCK_STEPS;
  for (uint done = 0u, next_snapshot = 32u; any(running); done += BLOCK_STEPS) {
    if (done >= next_snapshot) {
      seen_re = re;
      seen_im = im;
      next_snapshot += next_snapshot / 2u;
    }
    TWICE(EIGHT_TIMES(STEP))
    running &= IS_INSIDE(NORM(re, im));
    kept_re = select(kept_re, re, running);
    kept_im = select(kept_im, im, running);
    steps += running & (Masks)BLOCK_STEPS;
    periodic |= running & (ABS(re - seen_re) + ABS(im - seen_im) <= launch.cycle_tolerance);
    running &= ~periodic & (steps + (Masks)BLOCK_STEPS <= budget);
  }
  for (;;) {
    running = ~periodic & (steps < budget) & IS_INSIDE(NORM(kept_re, kept_im));
    if (!any(running)) break;
    re = kept_re;
    im = kept_im;
    STEP;
    kept_re = select(kept_re, re, running);
    kept_im = select(kept_im, im, running);
    steps -= running;
  }

  Mask counts[WIDTH];
  VECTOR(vstore)(steps | periodic, 0, counts);
  VECTOR(vstore)(kept_re, 0, z_re);
  VECTOR(vstore)(kept_im, 0, z_im);
  for (uint i = 0u; i < WIDTH; ++i) {
    if (!pixels[i].has_work) continue;
    real norm = NORM(z_re[i], z_im[i]);
    if (counts[i] < 0) {
      store_interior(LAUNCH_ARGUMENTS, pixels[i]);
    } else if (!IS_INSIDE(norm)) {
      store_escaped(LAUNCH_ARGUMENTS, pixels[i], counts[i], norm);
    } else {
      SavedPoint point = {z_re[i], z_im[i]};
      store_stopped(LAUNCH_ARGUMENTS, pixels[i], counts[i], point);
    }
  }
}
