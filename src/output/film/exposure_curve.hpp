#pragma once

#include <span>
#include <vector>

#include "output/film/storyboard.hpp"
#include "output/picture/survey.hpp"

namespace mandelscope::output {

// The exposure of every frame of a take, changing smoothly. An automatic limit never falls on the way in.
// Where the take begins, ends or rests, it has the contrast of a picture of the same scene.
class ExposureCurve {
 public:
  struct Reading {
    int frame = 0;
    bool is_pinned = false;  // it needs a picture's whole survey, and its contrast is not smoothed
    Exposure exposure;
    bool is_in_fade = false;
  };

  // The take must outlive it.
  ExposureCurve(const Take& take, double fps);

  // The frames to measure. Measure them all, and then call `smooth` once.
  std::span<Reading> readings() { return readings_; }
  void smooth();

  std::uint64_t limit_at(int frame) const;
  scene::Contrast contrast_at(int frame, const scene::Look& look) const;

 private:
  struct Between {
    const Reading& before;
    const Reading& after;
    double share;
  };

  Between between(int frame) const;
  void fill_black_readings();
  void smooth_limits();

  const Take& take_;
  std::vector<Reading> readings_;
};

}  // namespace mandelscope::output
