#include "render/film/frame_loops.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/film/frame_loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// As in colour/paint/paint_loops.cpp, Highway only chooses the instruction set.
HWY_BEFORE_NAMESPACE();
namespace mandelscope::render::HWY_NAMESPACE {

using scene::PackedSample;
namespace {

struct ProjectShader : colour::Glsl {
  Projection projection;
  const float* map_planes;
  float* frame_planes;

  static float exp2(float x) { return std::exp2(x); }

#include "colour/numbers.h"
#include "render/film/project.h"
};

struct FinishShader : colour::Glsl {
  const Finish& finish;
  std::array<const colour::Float4*, 2> totals;
  const uint* caption;

  vec4 total_at(int part, int index) const { return totals[part][index]; }

#include "render/film/finish.h"
};

struct YuvShader {
#include "render/film/yuv.h"
};

// Takes a row in stages, all of which vectorise but the one that fetches from the map.
class RowProjector {
 public:
  explicit RowProjector(const ProjectionJob& job)
      : shader_{{}, job.projection, job.map_planes, job.frame_planes}, job_(job) {}

  HWY_FLATTEN void project(int left, int y, int count) {
    for (int i = 0; i < count; ++i) {
      const ProjectShader::Polar polar = shader_.polar_of(left + i, y);
      log2_radius_[i] = polar.log2_radius;
      turns_[i] = polar.turns;
      level_[i] = shader_.level_at(polar.log2_radius);
    }
    for (int first = 0, end = 0; first < count; first = end) {
      while (end < count && level_[end] == level_[first]) ++end;
      fetch(first, end);
    }
    for (int i = 0; i < count; ++i) {
      projected_[i] = shader_.projected_sample({centre_[i], before_[i], after_[i], inner_[i], outer_[i]},
                                               across_[i], outwards_[i]);
    }
    const int first_pixel = y * shader_.projection.width + left;
    std::memcpy(static_cast<void*>(job_.frame_samples + first_pixel), projected_,
                count * sizeof(scene::Sample));
    for (int i = 0; i < count && shader_.projection.channels != 0; ++i) {
      shader_.project_planes(shader_.projection.tiers[level_[i] / 2],
                             {centre_at_[i], inner_at_[i], outer_at_[i], row_[i], across_[i], outwards_[i]},
                             1 + level_[i] % 2, log2_radius_[i],
                             static_cast<int>(projected_[i].low - centre_[i].low), first_pixel + i);
    }
  }

 private:
  static constexpr int kMost = kProjectedPatch.width;

  // For samples of one level.
  void fetch(int first, int end) {
    const TierWindow tier = shader_.projection.tiers[level_[first] / 2];
    const int stride = 1 + level_[first] % 2;
    for (int i = first; i < end; ++i) {
      const ProjectShader::Spot spot = shader_.spot_on(tier, stride, log2_radius_[i], turns_[i]);
      centre_at_[i] = spot.centre;
      inner_at_[i] = spot.inner;
      outer_at_[i] = spot.outer;
      row_[i] = spot.row;
      across_[i] = spot.across;
      outwards_[i] = spot.outwards;
    }
    const scene::Sample* const map = job_.map_samples;
    // Misses overlap better here than among the stores below.
    for (int i = first; i < end; ++i) {
      for (const int at : {inner_at_[i], centre_at_[i], outer_at_[i]}) __builtin_prefetch(map + at);
    }
    for (int i = first; i < end; ++i) {
      centre_[i] = map[centre_at_[i]];
      before_[i] = map[centre_at_[i] - stride];
      after_[i] = map[centre_at_[i] + stride];
      inner_[i] = map[inner_at_[i]];
      outer_[i] = map[outer_at_[i]];
    }
  }

  ProjectShader shader_;
  const ProjectionJob& job_;
  float log2_radius_[kMost];
  float turns_[kMost];
  float across_[kMost];
  float outwards_[kMost];
  int level_[kMost];
  int row_[kMost];
  int centre_at_[kMost];
  int inner_at_[kMost];
  int outer_at_[kMost];
  scene::PackedSample centre_[kMost];
  scene::PackedSample before_[kMost];
  scene::PackedSample after_[kMost];
  scene::PackedSample inner_[kMost];
  scene::PackedSample outer_[kMost];
  scene::PackedSample projected_[kMost];
};

uint word_at(const Rgba8* pixels, int index) {
  uint word = 0;
  std::memcpy(&word, pixels + index, sizeof word);
  return word;
}

}  // namespace

void project(const ProjectionJob& job, Region patch) {
  RowProjector projector(job);
  for (int y = patch.y; y < patch.y + patch.height; ++y) projector.project(patch.x, y, patch.width);
}

HWY_FLATTEN void light(const FinishJob& job, int y, colour::Float4* __restrict row) {
  FinishShader shader{{}, job.finish, job.totals, job.caption};
  for (int x = 0; x < job.finish.width; ++x) row[x] = shader.frame_light(x, y);
}

HWY_FLATTEN void yuv(Size size, const Rgba8* __restrict pixels, int y, std::byte* __restrict planes) {
  YuvShader shader;
  const int width = size.width;
  const int upper = 2 * y * width;
  const int lower = std::min(2 * y + 1, size.height - 1) * width;
  for (int at = upper; at < lower + width; ++at)
    planes[at] = static_cast<std::byte>(shader.luma_of(word_at(pixels, at)));

  std::vector<uint> columns(width + 2);
  uint* __restrict const sums = columns.data();
  for (int x = 0; x < width; ++x)
    sums[x + 1] = shader.pair_sum(word_at(pixels, upper + x), word_at(pixels, lower + x));
  sums[0] = sums[1];
  sums[width + 1] = sums[width];
  const Size chroma = chroma_size_of(size);
  std::byte* const cb = planes + size.area() + y * chroma.width;
  std::byte* const cr = cb + chroma.area();
  for (int x = 0; x < chroma.width; ++x) {
    const uint both = shader.chroma_of(sums[2 * x], sums[2 * x + 1], sums[2 * x + 2]);
    cb[x] = static_cast<std::byte>(both);
    cr[x] = static_cast<std::byte>(both >> 8);
  }
}

}  // namespace mandelscope::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mandelscope::render {

HWY_EXPORT(project);
HWY_EXPORT(light);
HWY_EXPORT(yuv);

void project_patch(const ProjectionJob& job, Region patch) {
  HWY_DYNAMIC_DISPATCH(project)(job, patch);
}

void light_row(const FinishJob& job, int y, colour::Float4* light) {
  HWY_DYNAMIC_DISPATCH(light)(job, y, light);
}

void yuv_row(Size size, const Rgba8* pixels, int y, std::byte* planes) {
  HWY_DYNAMIC_DISPATCH(yuv)(size, pixels, y, planes);
}

}  // namespace mandelscope::render
#endif
