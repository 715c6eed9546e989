#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "output/picture/background.hpp"
#include "output/video/frame_sink.hpp"
#include "output/video/resample.hpp"

namespace mandelscope {

// Turns keyframes into frames and writes them, on another thread. The arguments must outlive it.
class Film {
 public:
  Film(const VideoJob& job, const Dive& dive, ThreadPool& pool, const Progress& progress);

  // Takes the keyframes in order. Waits for the frames of the one before. The plan must outlive the film.
  void add(const Keyframe& plan, std::shared_ptr<const KeyframeImages> keyframe);
  void finish();
  void report_progress() const;

 private:
  // One colouring of a keyframe.
  struct Source {
    int frame = 0;
    const Keyframe* plan = nullptr;
    std::shared_ptr<const Still> still;
    std::optional<LightImage> light;  // made when the first frame is resampled from it
  };

  void write_up_to(Source next);
  Still fade(Source& from, Source& to, int frame);
  Bitmap frame_of(Source& source, const View& view);
  WarpedImage warp_of(Source& source, const View& view, double weight);
  void write(Still frame);

  const VideoJob& job_;
  const Dive& dive_;
  ThreadPool& pool_;
  const Progress& progress_;
  std::unique_ptr<FrameSink> sink_;
  std::optional<Source> last_;
  std::atomic<int> frames_written_ = 0;
  Background background_;
};

}  // namespace mandelscope
