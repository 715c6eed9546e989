#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "render/film/frame_maker.hpp"

namespace mandelscope::output {

struct Frame {
  scene::Scene scene;  // that draws it: its limit is fixed and its contrast recorded
  Size size;
  render::FrameFormat format = render::FrameFormat::Rgba;
  std::span<const std::byte> bytes;

  std::span<const Rgba8> pixels() const {
    return {reinterpret_cast<const Rgba8*>(bytes.data()), size.area()};
  }
};

// Writes an RGBA frame as an ordinary PNG that carries its scene.
void write_frame(const std::filesystem::path& path, const Frame& frame, int samples, ThreadPool& pool);

// The frame refers to `pixels`. Throws InputError if the file is damaged or has another size.
Frame read_frame(const std::filesystem::path& path, Size size, std::vector<Rgba8>& pixels);

}  // namespace mandelscope::output
