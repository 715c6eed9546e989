#pragma once

#include <span>
#include <vector>

#include "output/flight.hpp"
#include "output/survey.hpp"

namespace mandelscope {

// The exposure of every frame, changing smoothly over the whole film. The limit never falls on the way in.
// The first and last frames have the contrast of a picture of the same view.
class Grading {
 public:
  // Measures the film, and leaves the engine with one orbit that serves all of it. The flight must outlive
  // it.
  Grading(Engine& engine, const VideoJob& job, const Flight& flight, std::span<const KeyframePlan> keyframes,
          Effort& effort, const Progress& progress);

  Exposure at(int frame) const;

 private:
  struct Reading {
    int frame = 0;
    Exposure exposure;
  };

  void choose_frames(std::span<const KeyframePlan> keyframes, double fps);
  void smooth();

  const Flight& flight_;
  std::vector<Reading> readings_;
};

}  // namespace mandelscope
