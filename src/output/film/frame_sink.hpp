#pragma once

#include <memory>
#include <stop_token>

#include "output/film/frame.hpp"
#include "output/film/video_job.hpp"

namespace mandelscope::output {

// Takes a film's frames in order. A movie appears only in finish(); each numbered PNG appears whole.
class FrameSink {
 public:
  virtual ~FrameSink() = default;

  // The pixel layout that the sink takes with the least work. It always takes RGBA too, with the same result.
  virtual render::FrameFormat format() const = 0;
  virtual void write(const Frame& frame) = 0;
  virtual void finish() {}
};

// The movie, or the first of the numbered PNGs.
std::filesystem::path first_file_of(const VideoJob& job);

// Throws InputError if the movie, or any of the numbered PNGs, would replace that file.
void check_spares(const VideoJob& job, const std::filesystem::path& input);

// Throws as check_job does, for the job's path.
void check_frame_sink(const VideoJob& job);

// Opens the sink that the job's path names. The pool must outlive the sink.
std::unique_ptr<FrameSink> open_frame_sink(const VideoJob& job, ThreadPool& pool,
                                           const std::stop_token& stop);

}  // namespace mandelscope::output
