#include "output/film/video_job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tour/timeline.hpp"

namespace mandelscope::output {

int VideoJob::frames() const {
  const double count = tour::Timeline(tour).seconds() * fps;
  if (!(count <= kMaxFrames))
    throw InputError(fmt::format("the seconds and fps must give at most {} frames", kMaxFrames));
  return std::max(1, static_cast<int>(std::lround(count)));
}

FrameRate VideoJob::rate() const {
  constexpr double kSlowing = 1.001;    // NTSC's, of a whole rate
  constexpr double kTolerance = 0.005;  // the rates are usually written with two decimals
  const long whole = std::lround(fps * kSlowing);
  const bool is_usual = whole > 0 && (whole % 12 == 0 || whole % 15 == 0);
  if (is_usual && std::abs(fps - static_cast<double>(whole) / kSlowing) < kTolerance)
    return {1000 * static_cast<double>(whole), 1001};
  return {fps, 1};
}

void check_film(const VideoJob& job) {
  scene::check_tour(job.tour);
  check_job(PictureJob{.size = job.size, .samples = job.samples});
  if (job.samples < 1) throw InputError("a video needs a number of samples from 1");
  if (std::max(job.size.width, job.size.height) > kMaxVideoSide)
    throw InputError(fmt::format("each side of a video's size must be at most {} pixels", kMaxVideoSide));
  if (!(job.fps > 0 && job.fps <= kMaxFps))
    throw InputError(fmt::format("fps must be above 0 and at most {}", kMaxFps));
  if (!(job.shutter >= 0 && job.shutter <= 1)) throw InputError("motion blur must be from 0 to 1");
  job.frames();
}

}  // namespace mandelscope::output
