#pragma once

#include <span>
#include <vector>

#include "output/picture/survey.hpp"
#include "output/video/dive.hpp"

namespace mandelscope {

// The exposure of every frame, changing smoothly over the whole film. The limit never falls on the way in.
// The first and last frames have the contrast of a picture of the same view.
class ExposureCurve {
 public:
  // Measures the film, and leaves the engine with one orbit that serves all of it. The dive must outlive
  // it.
  ExposureCurve(Engine& engine, const VideoJob& job, const Dive& dive, std::span<const Keyframe> keyframes,
                Effort& effort, const Progress& progress);

  Exposure at(int frame) const;

 private:
  struct Reading {
    int frame = 0;
    Exposure exposure;
  };

  void choose_frames(std::span<const Keyframe> keyframes, double fps);
  void smooth();

  const Dive& dive_;
  std::vector<Reading> readings_;
};

}  // namespace mandelscope
