#pragma once

#include <vector>

#include "output/video.hpp"

namespace mandelscope {

// A frame that is really rendered, widened to hold all frames between it and its neighbours. Those are
// resampled from the keyframe on either side, and fade from the one to the other.
struct KeyframePlan {
  int frame = 0;
  View view;  // of the widened picture, whose pixels are as large as the frame's
  Size size;
};

// The camera's path: a steady zoom with eased ends, while the goal drifts to the middle of the picture.
class Flight {
 public:
  explicit Flight(const VideoJob& job);

  int frames() const { return frames_; }
  View view_at(int frame) const;
  // In order, from the first frame to the last, at most half an octave apart.
  std::vector<KeyframePlan> plan_keyframes() const;

 private:
  double travelled(int frame) const;
  glm::dvec2 reach(const View& of, const View& in) const;
  int next_keyframe(int frame) const;
  KeyframePlan widened(int before, int frame, int after) const;

  View goal_;
  View start_;
  Size size_;
  int frames_;
  double spin_degrees_;
  double ease_;              // the share of the time that each end takes
  double longest_fade_;      // in frames
  glm::dvec2 first_offset_;  // of the goal from the middle of the first frame, in pixels
};

}  // namespace mandelscope
