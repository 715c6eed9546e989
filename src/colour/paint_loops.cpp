#include "colour/paint_loops.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "colour/paint_loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Highway only chooses the instruction set here. The compiler vectorises the loops, which are the GPU's own.
HWY_BEFORE_NAMESPACE();
namespace mandelscope::HWY_NAMESPACE {
namespace {

struct Totals : Glsl {
#include "colour/totals.h"
};

struct Shader : Glsl {
  Style style;
  const Float4* palette;
  std::array<float, QUANTILE_STEPS + 1> quantiles;
  const Sample* samples;
  int grid_width;
  int grid_height;

#include "colour/numbers.h"
#include "colour/tone.h"
// Needs the Neighbourhood of tone.h.
#include "colour/lattice.h"
};

// A patch is filled in from the lattice points on its right and bottom edges too.
constexpr int kColumns = kPatch.width + 1;
constexpr int kRows = kPatch.height + 1;

class PatchPainter {
 public:
  PatchPainter(const PaintJob& job, Region patch)
      : shader_{{},
                job.style_builder.style(),
                job.style_builder.tables().palette.data(),
                job.style_builder.tables().quantiles,
                job.samples.data(),
                job.size.width,
                job.size.height},
        job_(job),
        patch_(patch) {}

  void paint() {
    if (is_all_finished()) {
      for (int row = 0; row < patch_.height; ++row) {
        colour_whole_row(row, colours_[0]);
        accumulate(row, colours_[0]);
      }
      return;
    }
    for (int row = 0; row < kRows; ++row) colour_sparse_row(row);
    for (int stride = COARSEST_STRIDE / 2; stride > 0; stride /= 2) fill_in(stride);
    for (int row = 0; row < patch_.height; ++row) accumulate(row, colours_[row]);
  }

 private:
  std::size_t start_of(int row) const {
    return static_cast<std::size_t>(patch_.y + row) * job_.size.width + patch_.x;
  }

  HWY_FLATTEN HWY_NOINLINE bool is_all_finished() {
    int unfinished = 0;
    for (int row = 0; row < patch_.height && unfinished == 0; ++row) {
      const Sample* samples = &job_.samples[start_of(row)];
      for (int i = 0; i < patch_.width; ++i) unfinished += shader_.is_finished(samples[i]) ? 0 : 1;
    }
    return unfinished == 0;
  }

  void copy_row(int row, PackedSample* to) const {
    const int y = patch_.y + row;
    if (y < 0 || y >= job_.size.height) {
      std::fill_n(to, patch_.width, PackedSample{});
    } else {
      std::memcpy(to, &job_.samples[start_of(row)], patch_.width * sizeof *to);
    }
  }

  HWY_FLATTEN HWY_NOINLINE void colour_whole_row(int row, Float4* colours) {
    const int count = patch_.width;
    copy_row(row, centre_);
    copy_row(row - 1, above_);
    copy_row(row + 1, below_);
    left_[0] = shader_.sample_at(patch_.x - 1, patch_.y + row);
    std::copy_n(centre_, count - 1, left_ + 1);
    std::copy_n(centre_ + 1, count - 1, right_);
    right_[count - 1] = shader_.sample_at(patch_.x + count, patch_.y + row);
    std::fill_n(spacing_, count, 1.0F);
    find_tones(count);
    for (int i = 0; i < count; ++i) {
      colours[i] = SAMPLE_KIND(centre_[i]) == SAMPLE_ESCAPED ? escaped_colour(i)
                                                             : shader_.unescaped_colour(centre_[i]);
    }
  }

  HWY_FLATTEN HWY_NOINLINE void colour_sparse_row(int row) {
    int columns[kColumns];
    int count = 0;
    std::fill_n(colours_[row], kColumns, Float4(0));
    if (patch_.y + row >= job_.size.height) return;
    const Sample* samples = &job_.samples[start_of(row)];
    const int width = std::min(kColumns, job_.size.width - patch_.x);
    for (int column = 0; column < width; ++column) {
      if (samples[column].escaped()) {
        store(count, shader_.neighbourhood_of(patch_.x + column, patch_.y + row));
        columns[count++] = column;
      } else if (samples[column].kind() != SampleKind::Pending) {
        colours_[row][column] = shader_.unescaped_colour(samples[column]);
      }
    }
    find_tones(count);
    for (int i = 0; i < count; ++i) colours_[row][columns[i]] = escaped_colour(i);
  }

  void store(int i, const Shader::Neighbourhood& around) {
    centre_[i] = around.centre;
    left_[i] = around.left;
    right_[i] = around.right;
    above_[i] = around.above;
    below_[i] = around.below;
    spacing_[i] = around.spacing;
  }

  void find_tones(int count) {
    switch (shader_.style.mapping) {
      case MAPPING_LINEAR:
        return find_tones<MAPPING_LINEAR>(count);
      case MAPPING_SQUARE_ROOT:
        return find_tones<MAPPING_SQUARE_ROOT>(count);
      case MAPPING_LOG:
        return find_tones<MAPPING_LOG>(count);
      default:
        return find_tones<MAPPING_HISTOGRAM>(count);
    }
  }

  template <int kMapping>
  HWY_FLATTEN HWY_NOINLINE void find_tones(int count) {
    Shader shader = shader_;  // a copy that no store can alias
    for (int i = 0; i < count; ++i) {
      const Shader::Tone tone =
          shader.tone_of({centre_[i], left_[i], right_[i], above_[i], below_[i], spacing_[i]}, kMapping);
      turn_[i] = tone.turn;
      blur_[i] = tone.blur;
      shade_[i] = tone.shade;
      gloss_[i] = tone.gloss;
    }
  }

  Float4 escaped_colour(int i) { return shader_.escaped_colour({turn_[i], blur_[i], shade_[i], gloss_[i]}); }

  // Gives the unfinished points of one lattice their colours from the next coarser one.
  HWY_FLATTEN HWY_NOINLINE void fill_in(int stride) {
    const int width = std::min(kColumns, job_.size.width - patch_.x);
    for (int y = 0; y < kRows && patch_.y + y < job_.size.height; y += stride) {
      const Float4* upper = colours_[y - (y & stride)];
      const Float4* lower = colours_[y + (y & stride)];
      const int step = (y & stride) != 0 ? stride : 2 * stride;
      for (int x = step - stride; x < width; x += step) {
        if (colours_[y][x][3] > 0) continue;
        const int reach = x & stride;
        colours_[y][x] = Totals().colour_between(upper[x - reach], upper[x + reach], lower[x - reach],
                                                 lower[x + reach], 2 * stride);
      }
    }
  }

  HWY_FLATTEN HWY_NOINLINE void accumulate(int row, const Float4* __restrict colours) {
    Float4* __restrict totals = job_.totals + start_of(row);
    const int count = patch_.width;
    if (job_.is_first_grid) {
      std::copy_n(colours, count, totals);
    } else {
      for (int i = 0; i < count; ++i) totals[i] = totals[i] + colours[i];
    }
  }

  Shader shader_;
  const PaintJob& job_;
  Region patch_;
  PackedSample centre_[kColumns];
  PackedSample left_[kColumns];
  PackedSample right_[kColumns];
  PackedSample above_[kColumns];
  PackedSample below_[kColumns];
  float spacing_[kColumns];
  float turn_[kColumns];
  float blur_[kColumns];
  float shade_[kColumns];
  float gloss_[kColumns];
  Float4 colours_[kRows][kColumns];
};

}  // namespace

void paint(const PaintJob& job, Region patch) {
  PatchPainter(job, patch).paint();
}

HWY_FLATTEN void encode(const Float4* __restrict totals, Rgba8* __restrict pixels, int count, int x, int y) {
  static_assert(std::endian::native == std::endian::little);
  Totals arithmetic;
  for (int i = 0; i < count; ++i) {
    const uint word = arithmetic.encoded(totals[i][0], totals[i][1], totals[i][2], totals[i][3],
                                         arithmetic.dither_at(x + i, y));
    std::memcpy(static_cast<void*>(pixels + i), &word, sizeof word);
  }
}

HWY_FLATTEN void average(const Float4* __restrict totals, LinearRgb* __restrict pixels, int count) {
  Totals arithmetic;
  for (int i = 0; i < count; ++i) {
    pixels[i] = {arithmetic.mean_light(totals[i][0], totals[i][3]),
                 arithmetic.mean_light(totals[i][1], totals[i][3]),
                 arithmetic.mean_light(totals[i][2], totals[i][3])};
  }
}

}  // namespace mandelscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mandelscope {

HWY_EXPORT(paint);
HWY_EXPORT(encode);
HWY_EXPORT(average);

void paint_patch(const PaintJob& job, Region patch) {
  HWY_DYNAMIC_DISPATCH(paint)(job, patch);
}

void encode_row(const Float4* totals, std::span<Rgba8> pixels, int x, int y) {
  HWY_DYNAMIC_DISPATCH(encode)(totals, pixels.data(), static_cast<int>(pixels.size()), x, y);
}

void average_row(const Float4* totals, std::span<LinearRgb> pixels) {
  HWY_DYNAMIC_DISPATCH(average)(totals, pixels.data(), static_cast<int>(pixels.size()));
}

}  // namespace mandelscope
#endif
