// Perturbation at any depth in floats, one sample to a thread. docs/methods.md derives it.
//
// A sample goes back and forth between two loops. The wide one keeps an exponent beside z, and takes skips or
// single steps. The fast one takes blocks of bare float steps while z is too large to skip. A launch ends
// only between rounds of both, so where it ends changes no result.

#include "common/formula.h"
#include "common/skip_index.h"
#include "iterate/pixel.h"

#define WIDE_MOVES 64u
#define FAST_BLOCKS 32u
#define BLOCK_STEPS 8u
#define WIDE_MOVE_COST 6u  // in fast steps

// The fast loop starts from |z| = 2^FAST_EXPONENT, and hands back below |z|^2 = SKIP_NORM.
#define FAST_EXPONENT (-30)
#define SKIP_NORM 1e-12f
// A block stands if it ends with |z|^2 between 2^-112 and 2^11: then nothing in it underflowed or escaped.
#define BLOCK_STANDS(norm) (BITS_OF(norm) - 0x07800000u < 0x45000000u - 0x07800000u)

// 0 below the normal floats.
FUNCTION float power_of_two(int exponent) {
  return FLOAT_WITH_BITS(AS(uint, clamp(exponent + 127, 0, 254)) << 23);
}

FUNCTION int exponent_of(float re, float im) {
  return AS(int, BITS_OF(max(ABS(re), ABS(im))) >> 23) - 127;
}

#define SCALE(re, im, shift)            \
  {                                     \
    float factor = power_of_two(shift); \
    (re) *= factor;                     \
    (im) *= factor;                     \
  }

#define NORMALISE(re, im, exponent)                                  \
  {                                                                  \
    int shift = exponent_of(re, im);                                 \
    bool vanished = shift == -127 || (exponent) < ZERO_EXPONENT / 2; \
    SCALE(re, im, vanished ? -127 : -shift)                          \
    (exponent) = vanished ? ZERO_EXPONENT : (exponent) + shift;      \
  }

// About log2 of the size of a normalised number.
#define LOG2_OF(re, im, exponent) (AS(float, exponent) + max(ABS(re), ABS(im)) - 0.75f)

#define NO_SKIP 0xffffffffu

// As SkipTable::find.
FUNCTION uint find_skip(JOB_PARAMETERS, uint position, float log2_z, float log2_c, uint max_steps) {
  uint leaf = SKIP_LEAF_AT(position);
  for (uint span = SKIP_WIDEST_SPAN(leaf | job.skip_top_span); span > 0u; span >>= 1) {
    uint index = SKIP_INDEX(leaf, span);
    if (index < job.skip_count) {
      vec4 radii = skips[index].radii_and_q;
      if (log2_z < radii.x && log2_c < radii.y && AS(uint, skips[index].exponents_and_steps.w) <= max_steps) {
        return index;
      }
    }
  }
  return NO_SKIP;
}

#define FAST_STEP                                                              \
  {                                                                            \
    vec4 point = orbit[position];                                              \
    float twice = 2.0f;                                                        \
    if (MUL_ADD(re, point.x, im * point.y) < point.z) {                        \
      re += point.x;                                                           \
      im += point.y;                                                           \
      twice = 0.0f;                                                            \
      position = 0u;                                                           \
    }                                                                          \
    ++position;                                                                \
    float factor_re = PERTURBED_FACTOR(twice * point.x, re);                   \
    float factor_im = PERTURBED_FACTOR(twice * point.y, im);                   \
    COMPLEX_MUL_ADD(float, re, im, factor_re, factor_im, fast_c_re, fast_c_im) \
  }

// Brent's method on the whole state: a sample that repeats it will never escape.
#define RETURN_IF_PERIODIC                                                                        \
  if (re == seen.re && im == seen.im && position == seen.position && exponent == seen.exponent && \
      HAS_FLAG(JOB_SHORTCUTS)) {                                                                  \
    store_interior(JOB_ARGUMENTS, pixel);                                                         \
    return;                                                                                       \
  }                                                                                               \
  if (work >= next_snapshot) {                                                                    \
    SAVE_TO(seen)                                                                                 \
    next_snapshot = work + work / 2u;                                                             \
  }

#define SAVE_TO(point)         \
  (point).re = re;             \
  (point).im = im;             \
  (point).exponent = exponent; \
  (point).position = position;

KERNEL {
  Pixel pixel = take_pixel(JOB_ARGUMENTS, LANE, 0u);
  if (!pixel.has_work) return;
  bool julia = HAS_FLAG(JOB_JULIA);
  float c_re = julia ? 0.0f : pixel.re;
  float c_im = julia ? 0.0f : pixel.im;
  int c_exponent = job.exponent;
  NORMALISE(c_re, c_im, c_exponent)
  float log2_c = LOG2_OF(c_re, c_im, c_exponent);
  float fast_c_re = c_re * power_of_two(c_exponent);
  float fast_c_im = c_im * power_of_two(c_exponent);
  float from_cusp_x = job.reference_x + fast_c_re;
  float from_cusp_y = job.reference_y + fast_c_im;
  if (HAS_FLAG(JOB_SHORTCUTS) && !julia && IS_SURELY_INTERIOR(from_cusp_x, from_cusp_y)) {
    store_interior(JOB_ARGUMENTS, pixel);
    return;
  }

  // z = (re + i im) * 2^exponent, from the orbit's point at `position`.
  float re = julia ? pixel.re : 0.0f;
  float im = julia ? pixel.im : 0.0f;
  int exponent = job.exponent;
  uint position = job.orbit_start;
  if (pixel.resumes) {
    SavedPoint point = saved[pixel.index];
    re = point.re;
    im = point.im;
    exponent = point.exponent;
    position = point.position;
  }

  SavedPoint seen;
  SAVE_TO(seen)
  seen.position = 0xffffffffu;
  uint next_snapshot = 0u;
  uint steps = 0u;
  uint work = 0u;
  uint careful_moves = 0u;  // to take in the wide loop, after a block was undone
  bool at_limit = false;
  while (!at_limit && (work < job.budget || careful_moves > 0u)) {
    bool go_fast = false;
    for (uint move = 0u; move < WIDE_MOVES; ++move) {
      NORMALISE(re, im, exponent)
      vec4 point = orbit[position];
      int unit = max(exponent, exponent_of(point.x, point.y) + AS(int, point.w));
      float delta_re = re;
      float delta_im = im;
      SCALE(delta_re, delta_im, exponent - unit)
      SCALE(point.x, point.y, AS(int, point.w) - unit)
      float full_re = point.x + delta_re;
      float full_im = point.y + delta_im;
      float norm = NORM(full_re, full_im);
      if (unit >= 6 && norm * power_of_two(2 * unit) > ESCAPE_NORM) {
        store_escaped(JOB_ARGUMENTS, pixel, steps, norm * power_of_two(2 * unit));
        return;
      }
      at_limit = steps == pixel.remaining;
      if (at_limit) break;

      // Either move is z <- factor * 2^unit * z + term * 2^term_exponent.
      float factor_re = PERTURBED_FACTOR(2.0f * point.x, delta_re);
      float factor_im = PERTURBED_FACTOR(2.0f * point.y, delta_im);
      float term_re = c_re;
      float term_im = c_im;
      int term_exponent = c_exponent;
      uint stride = 1u;
      if (point.z > 0.0f || norm < NORM(delta_re, delta_im)) {
        re = factor_re = full_re;
        im = factor_im = full_im;
        exponent = unit;
        position = 0u;
        RETURN_IF_PERIODIC
      } else {
        bool is_aligned = SKIP_STARTS_AT(position);
        uint index = NO_SKIP;
        if (is_aligned) {
          index =
              find_skip(JOB_ARGUMENTS, position, LOG2_OF(re, im, exponent), log2_c, pixel.remaining - steps);
        }
        if (index != NO_SKIP) {
          PackedSkip skip = skips[index];
          // a (z + q z^2) = a (1 + q z) z
          factor_re = re;
          factor_im = im;
          SCALE(factor_re, factor_im, skip.exponents_and_steps.z + exponent)
          COMPLEX_MUL_ADD(float, factor_re, factor_im, skip.radii_and_q.z, skip.radii_and_q.w, 1.0f, 0.0f)
          COMPLEX_MUL_ADD(float, factor_re, factor_im, skip.a_and_b.x, skip.a_and_b.y, 0.0f, 0.0f)
          COMPLEX_MUL_ADD(float, term_re, term_im, skip.a_and_b.z, skip.a_and_b.w, 0.0f, 0.0f)
          unit = skip.exponents_and_steps.x;
          term_exponent += skip.exponents_and_steps.y;
          stride = AS(uint, skip.exponents_and_steps.w);
        } else if (careful_moves == 0u && exponent >= FAST_EXPONENT &&
                   pixel.remaining - steps >= BLOCK_STEPS &&
                   (is_aligned || power_of_two(2 * exponent) >= SKIP_NORM)) {
          go_fast = true;
          break;
        }
      }
      int next_exponent = max(unit + exponent, term_exponent);
      SCALE(factor_re, factor_im, unit + exponent - next_exponent)
      SCALE(term_re, term_im, term_exponent - next_exponent)
      COMPLEX_MUL_ADD(float, re, im, factor_re, factor_im, term_re, term_im)
      exponent = next_exponent;
      position += stride;
      steps += stride;
      work += WIDE_MOVE_COST;
      careful_moves -= min(careful_moves, 1u);
    }

    uint blocks = 0u;
    if (go_fast) {
      SCALE(re, im, exponent)
      exponent = 0;
      blocks = min(FAST_BLOCKS, (pixel.remaining - steps) / BLOCK_STEPS);
    }
    for (; blocks > 0u; --blocks) {
      SavedPoint before;
      SAVE_TO(before)
      EIGHT_TIMES(FAST_STEP)
      work += BLOCK_STEPS;
      float norm = NORM(re, im);
      if (!BLOCK_STANDS(norm)) {
        re = before.re;
        im = before.im;
        position = before.position;
        careful_moves = BLOCK_STEPS + 2u;
        break;
      }
      steps += BLOCK_STEPS;
      RETURN_IF_PERIODIC
      if (norm < SKIP_NORM) break;
    }
    // The last steps before the limit still need their escape test.
    if (steps == pixel.remaining) careful_moves = 1u;
  }
  SAVE_TO(seen)
  store_stopped(JOB_ARGUMENTS, pixel, steps, seen);
}
