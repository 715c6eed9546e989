#pragma once

#include <filesystem>

#include "image/small_png.hpp"
#include "output/band_renderer.hpp"
#include "output/flight.hpp"
#include "output/survey.hpp"

namespace mandelscope {

// A picture of a film, with the scene that draws it: its limit is fixed and its contrast locked.
struct Still {
  Scene scene;
  Bitmap bitmap;
};

// As an ordinary PNG that carries its scene.
void write_still(const std::filesystem::path& path, const Still& still, int samples, ThreadPool& pool);

// Throws InputError if the file is damaged or does not have that size.
Still read_still(const std::filesystem::path& path, Size size);

// Renders any of a film's keyframes. Making one measures the whole film. The arguments must outlive it.
class KeyframeRenderer {
 public:
  KeyframeRenderer(Engine& engine, const VideoJob& job, const Flight& flight,
                   std::span<const KeyframePlan> plans, Effort& effort, const Progress& progress);

  Still render(std::size_t index, const Progress& progress);

 private:
  Engine& engine_;
  const VideoJob& job_;
  std::span<const KeyframePlan> plans_;
  Effort& effort_;
  std::vector<Exposure> exposures_;
  BandRenderer renderer_;
};

}  // namespace mandelscope
