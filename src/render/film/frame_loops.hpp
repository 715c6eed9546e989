#pragma once

#include <array>

#include "colour/paint/glsl.hpp"
#include "render/film/frame_maker.hpp"

// The host's inner loops for frames: the shared text of shaders/render/film, compiled for each instruction
// set.
namespace mandelscope::render {

// No larger than this, so that the part of the map under it stays in the cache.
inline constexpr Size kProjectedPatch{128, 32};

// The map has one sector.
struct ProjectionJob {
  const Projection& projection;
  const scene::Sample* map_samples;
  const float* map_planes;
  scene::Sample* frame_samples;
  float* frame_planes;
};

void project_patch(const ProjectionJob& job, Region patch);

struct FinishJob {
  const Finish& finish;
  std::array<const colour::Float4*, 2> totals;
  const uint* caption;
};

void light_row(const FinishJob& job, int y, colour::Float4* light);

// Row y of the chroma, and the rows of luma that it serves.
void yuv_row(Size size, const Rgba8* pixels, int y, std::byte* planes);

}  // namespace mandelscope::render
