#include "output/film/video_estimate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/stopwatch.hpp"
#include "output/film/video_export.hpp"
#include "platform/folders.hpp"

namespace mandelscope::output {
namespace {

struct FilmTrial {
  double pixels = 0;  // of a frame
  double seconds = 0;
  double reference_seconds = 0;  // beside those
};

FilmTrial run_film_trial(devices::Engine& engine, VideoJob job, double pixels, const Progress& progress) {
  const double scale = std::sqrt(pixels / static_cast<double>(job.size.area()));
  const auto even_side = [&](int side) { return 2 * static_cast<int>(std::ceil(side * scale / 2)); };
  if (scale < 1) job.size = {even_side(job.size.width), even_side(job.size.height)};
  const TemporaryFolder folder;
  job.path = folder / ("trial" + job.path.extension().string());
  const Stopwatch stopwatch;
  const double reference_seconds = export_video(engine, job, progress).effort.reference_seconds;
  return {static_cast<double>(job.size.area()), stopwatch.seconds() - reference_seconds, reference_seconds};
}

}  // namespace

double estimate_video(devices::Engine& engine, VideoJob job, const Progress& progress) {
  constexpr double kFirstPixels = 32 * 18;
  constexpr double kTrialGrowth = 4;  // in pixels: each has twice the sides
  // To stand clear of noise, and of what grows slowly with the size, a trial must outlast the one before
  // by this long, and by this factor.
  constexpr double kLeastGain = 0.5;
  constexpr double kLeastFactor = 2.5;
  job.encoding.encoder = Encoder::Software;
  job.encoding.sound.clear();
  job.checkpoints = Checkpoints::None;
  const auto pixels = static_cast<double>(job.size.area());

  FilmTrial before;
  FilmTrial last = run_film_trial(engine, job, kFirstPixels, progress);
  while (last.pixels < pixels &&
         (before.pixels == 0 ||
          last.seconds < std::max(before.seconds + kLeastGain, kLeastFactor * before.seconds)))
    before = std::exchange(last, run_film_trial(engine, job, kTrialGrowth * last.pixels, progress));
  const double seconds_a_pixel = (last.seconds - before.seconds) / (last.pixels - before.pixels);
  return last.reference_seconds + last.seconds + seconds_a_pixel * (pixels - last.pixels);
}

}  // namespace mandelscope::output
