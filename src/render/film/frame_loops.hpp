#pragma once

#include <array>

#include "colour/paint/glsl.hpp"
#include "render/film/frame_maker.hpp"

// The host's inner loops for frames: the shared text of shaders/render/film, compiled for each instruction
// set.
namespace mandelscope::render {

// No larger than this, so that the part of the map under it stays in the cache.
inline constexpr Size kProjectedPatch{64, 32};

// The map has one sector.
struct ProjectionJob {
  const Projection& projection;
  const scene::Sample* map_samples;
  const float* map_planes;
  scene::Sample* frame_samples;
  float* frame_planes;
};

// Takes each row for all jobs in turn, since they fetch the same parts of the map.
void project_patch(std::span<const ProjectionJob> jobs, Region patch);

// Stores one cell of each of a row's pixels, from totals of one colour.
void store_cells(const colour::Float4* totals, int cell, int y, Keyframe& keyframe);
// Turns a row of cells into texels. The row below it is given apart, since another thread may be at it.
void join_cells(std::span<std::uint32_t> row, std::span<const std::uint32_t> below);

struct MixJob {
  const std::array<Keyframe, 2>& keyframes;
  std::array<KeyframePart, 2> parts;
};

void mix_row(const MixJob& job, int y, std::span<colour::Float4> totals);

struct FinishJob {
  const Finish& finish;
  std::array<const colour::Float4*, 2> totals;
  const uint* plate_words;
};

void light_row(const FinishJob& job, int y, colour::Float4* light);
// Lays the plates over a row of totals, which may be `light` itself.
void plate_row(const FinishJob& job, int y, const colour::Float4* totals, colour::Float4* light);

// Row y of the chroma, and the rows of luma that it serves.
void yuv_row(Size size, const Rgba8* pixels, int y, std::byte* planes);

}  // namespace mandelscope::render
