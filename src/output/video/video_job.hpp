#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <optional>

#include "output/picture/picture.hpp"

namespace mandelscope {

inline constexpr int kMaxVideoSide = 8192;
inline constexpr int kMaxFrames = 1'000'000;
inline constexpr double kMaxFps = 1000;

struct VideoJob {
  Scene scene;                // of the last frame
  std::optional<View> start;  // its centre and zoom are those of the first frame; none for the whole set
  double spin_degrees = 0;    // how far the view turns on the way
  double seconds = 30;
  double fps = 30;
  Size size = kDefaultPictureSize;
  int samples = kDefaultSamples;

  // .mp4, .mkv, .mov or .webm, through ffmpeg. For numbered PNGs, a folder or a name that ends in .png.
  std::filesystem::path path;
  std::optional<int> crf;  // the encoder's constant rate factor: lower is better and larger

  int frames() const { return std::max(1, static_cast<int>(std::lround(seconds * fps))); }
};

}  // namespace mandelscope
