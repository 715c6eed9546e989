#pragma once

#include <vector>

#include "model/camera_path.hpp"
#include "output/video/video_job.hpp"

namespace mandelscope {

// A frame whose samples are really computed, widened to hold the frames around it.
//
// Its samples are coloured for up to three moments: its own, and a third of the way to each neighbour. Any
// other frame is resampled from the colouring before it and the one after it, and fades between the two. With
// one colouring to a keyframe, a moving contrast would wash the colours out in mid-fade.
struct Keyframe {
  int frame = 0;
  std::vector<int> coloured_frames;  // in order
  View view;                         // of the widened picture, whose pixels are as large as the frame's
  Size size;
};

// Where the camera is at each frame: a steady zoom with eased ends.
class Dive {
 public:
  explicit Dive(const VideoJob& job);

  int frames() const { return frames_; }
  View view_at(int frame) const;
  // How much of the way from one frame to a later one the camera has come at `frame`.
  double share_of_way(int frame, int from, int to) const;
  // In order, from the first frame to the last, at most half an octave apart.
  std::vector<Keyframe> plan_keyframes(const Progress& progress) const;

 private:
  double travelled(int frame) const;
  glm::dvec2 reach(const View& of, const View& in) const;
  int frame_nearest(double share, int from, int to) const;
  int next_keyframe(int frame, const Progress& progress) const;
  void widen(Keyframe& plan, int first_frame, int last_frame, const Progress& progress) const;

  CameraPath path_;
  Size size_;
  int frames_;
  double ease_;         // the share of the time that each end takes
  double longest_gap_;  // between keyframes, in frames
};

}  // namespace mandelscope
