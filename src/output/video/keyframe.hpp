#pragma once

#include <filesystem>

#include "image/small_png.hpp"
#include "output/picture/band_renderer.hpp"
#include "output/video/dive.hpp"
#include "output/video/exposure_curve.hpp"

namespace mandelscope {

// A picture of a film, with the scene that draws it: its limit is fixed and its contrast locked.
struct Still {
  Scene scene;
  Bitmap bitmap;
};

// One still for each of the plan's coloured frames.
using KeyframeImages = std::vector<Still>;

// As an ordinary PNG that carries its scene.
void write_still(const std::filesystem::path& path, const Still& still, int samples, ThreadPool& pool);

void write_keyframe(std::span<const std::filesystem::path> paths, const KeyframeImages& keyframe, int samples,
                    ThreadPool& pool);

// Throws InputError if a file is damaged or does not have that size and view.
KeyframeImages read_keyframe(std::span<const std::filesystem::path> paths, Size size, const View& view);

// Renders any of a film's keyframes. Making one measures the whole film. The arguments must outlive it.
class KeyframeRenderer {
 public:
  KeyframeRenderer(Engine& engine, const VideoJob& job, const Dive& dive, std::span<const Keyframe> plans,
                   Effort& effort, const Progress& progress);

  KeyframeImages render(const Keyframe& plan, const Progress& progress);

 private:
  Engine& engine_;
  const VideoJob& job_;
  const Dive& dive_;
  Effort& effort_;
  ExposureCurve exposures_;
  BandRenderer renderer_;
};

}  // namespace mandelscope
