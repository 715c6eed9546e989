#pragma once

#include <filesystem>
#include <optional>

#include "output/picture.hpp"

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

  int frames() const;
};

struct VideoReport {
  int keyframes = 0;
  int reused_keyframes = 0;  // from an earlier run
  Effort effort;
};

// Throws InputError if the job is past a limit, whatever its path.
void check_flight(const VideoJob& job);

// Also throws InputError if its format cannot hold it, and Failure if it needs ffmpeg and there is none. It
// needs no device.
void check_job(const VideoJob& job);

// Where finished keyframes wait until the video is whole. It outlives a cancelled or failed export.
std::filesystem::path pieces_folder_for(const std::filesystem::path& video);

// Carries on from the keyframes in pieces_folder_for(job.path), and throws InputError if they are another
// job's, or in use. Otherwise as export_picture.
VideoReport export_video(Engine& engine, const VideoJob& job, const Progress& progress);

}  // namespace mandelscope
