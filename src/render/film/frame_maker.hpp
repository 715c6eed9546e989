#pragma once

#include <array>
#include <memory>
#include <span>

#include "base/thread_pool.hpp"
#include "render/backend.hpp"
#include "render/film/keyframe.hpp"

namespace mandelscope::render {

#include "render/film/layout.h"

enum class FrameFormat {
  Rgba,    // Rgba8
  Yuv420,  // as render/film/yuv.h, in three planes
};

inline Size chroma_size_of(Size size) {
  return {divide_rounding_up(size.width, 2), divide_rounding_up(size.height, 2)};
}

inline std::size_t frame_bytes(Size size, FrameFormat format) {
  return format == FrameFormat::Rgba ? size.area() * sizeof(Rgba8)
                                     : size.area() + 2 * chroma_size_of(size).area();
}

// Keeps two keyframes that are painted from a FrameMaker's map.
class Keyframes {
 public:
  virtual ~Keyframes() = default;

  // Replaces keyframe 0 or 1. The projections have its size.
  virtual void paint(int slot, std::span<const Projection, Keyframe::kCells> cells,
                     const colour::Shading& shading) = 0;
  // Makes picture 0 of both, as if it had a sample for each cell. One with no weight need not exist.
  virtual void mix(const std::array<KeyframePart, 2>& parts) = 0;
};

// Makes a film's frames where its back end colours. A frame has one picture, or two that it fades between.
// Their samples come from grids, or from an exponential map that is kept here.
class FrameMaker {
 public:
  // So that one frame can be made while a second is fetched and a third is written.
  static constexpr int kSlots = 3;
  static constexpr std::size_t kMostProjections = 4;  // in one call

  virtual ~FrameMaker() = default;

  // The most that a sector's samples may take, and again its planes.
  virtual std::size_t max_sector_bytes() const = 0;
  // Replaces the map. With no sectors, there is none.
  virtual void make_map(int sectors, std::size_t sector_samples, scene::ChannelSet channels) = 0;
  // Copies a grid that has the map's channels to a sector, from that sample on.
  virtual void keep(SampleGrid& strip, int sector, std::size_t first_sample) = 0;

  virtual void clear(int picture) = 0;
  // Each projection, or the grid, adds one sample's colour to every pixel of picture 0 or 1.
  virtual void add(int picture, std::span<const Projection> projections, const colour::Shading& shading) = 0;
  // The grid is as wide as the frame. Unless it is as high, add the bands in order from the top.
  virtual void add(int picture, SampleGrid& band, int top, const colour::Shading& shading) = 0;

  // Takes ready light in place of samples: finished colours in linear light, one for each pixel.
  virtual void add_light(int picture, std::span<const colour::Float4> light) = 0;

  // Once a picture is complete.
  virtual void add_glow(int picture, const scene::Finishing& finishing) = 0;

  // Null on a device that paints each frame in less time than it takes to encode.
  virtual Keyframes* keyframes() { return nullptr; }

  // Starts to make a frame of the pictures, which stay as they are.
  virtual void finish(int slot, const Finish& finish, std::span<const uint> plate_words,
                      FrameFormat format) = 0;
  // Any thread may read the bytes, until that slot is next finished.
  virtual std::span<const std::byte> wait(int slot) = 0;
};

// A frame maker for any back end, with grids of any size. The pool must outlive it.
std::unique_ptr<FrameMaker> make_host_frame_maker(Size size, ThreadPool& pool);

void convert_to_yuv(Size size, std::span<const Rgba8> pixels, std::span<std::byte> planes, ThreadPool& pool);

}  // namespace mandelscope::render
