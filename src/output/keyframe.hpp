#pragma once

#include <filesystem>

#include "image/small_png.hpp"
#include "output/band_renderer.hpp"
#include "output/flight.hpp"
#include "output/grading.hpp"

namespace mandelscope {

// A picture of a film, with the scene that draws it: its limit is fixed and its contrast locked.
struct Still {
  Scene scene;
  Bitmap bitmap;
};

// One still for each of the plan's coloured frames.
using Keyframe = std::vector<Still>;

// As an ordinary PNG that carries its scene.
void write_still(const std::filesystem::path& path, const Still& still, int samples, ThreadPool& pool);

void write_keyframe(std::span<const std::filesystem::path> paths, const Keyframe& keyframe, int samples,
                    ThreadPool& pool);

// Throws InputError if a file is damaged or does not have that size.
Keyframe read_keyframe(std::span<const std::filesystem::path> paths, Size size);

// Renders any of a film's keyframes. Making one measures the whole film. The arguments must outlive it.
class KeyframeRenderer {
 public:
  KeyframeRenderer(Engine& engine, const VideoJob& job, const Flight& flight,
                   std::span<const KeyframePlan> plans, Effort& effort, const Progress& progress);

  Keyframe render(const KeyframePlan& plan, const Progress& progress);

 private:
  Engine& engine_;
  const VideoJob& job_;
  const Flight& flight_;
  Effort& effort_;
  Grading grading_;
  BandRenderer renderer_;
};

}  // namespace mandelscope
