#include "output/picture/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "base/stopwatch.hpp"
#include "platform/folders.hpp"

namespace mandelscope::output {
namespace {

struct Trial {
  double pixels = 0;
  double seconds = 0;
  double bytes = 0;
};

Trial run_trial(devices::Engine& engine, PictureJob job, double pixels, const Progress& progress) {
  const double scale = std::min(1.0, std::sqrt(pixels / static_cast<double>(job.size.area())));
  job.size = {static_cast<int>(std::ceil(job.size.width * scale)),
              static_cast<int>(std::ceil(job.size.height * scale))};
  const Stopwatch stopwatch;
  const PictureReport report = export_picture(engine, job, progress);
  return {static_cast<double>(job.size.area()), stopwatch.seconds() - report.effort.reference_seconds,
          static_cast<double>(file_size(job.path))};
}

}  // namespace

PictureEstimate estimate_picture(devices::Engine& engine, PictureJob job, const Progress& progress) {
  constexpr double kFirstPixels = 1 << 13;
  // A trial must outlast the one before by this much, to stand clear of noise.
  constexpr double kEnoughSeconds = 0.2;
  constexpr double kTrialGrowth = 4;          // in pixels: each trial has twice the sides
  constexpr double kLeastByteExponent = 0.8;  // of bytes against pixels; small trials overstate compression
  const TemporaryFolder folder;
  job.path = folder / ("trial" + job.path.extension().string());
  const auto pixels = static_cast<double>(job.size.area());

  // The first trial also pays for the orbit and the kernels.
  const Stopwatch stopwatch;
  run_trial(engine, job, 1, progress);
  const double first_seconds = stopwatch.seconds();
  Trial before;
  Trial last = run_trial(engine, job, kFirstPixels, progress);
  const double set_up_seconds = std::max(0.0, first_seconds - last.seconds);
  while (last.pixels < pixels && (before.pixels == 0 || last.seconds - before.seconds < kEnoughSeconds))
    before = std::exchange(last, run_trial(engine, job, kTrialGrowth * last.pixels, progress));
  if (last.pixels >= pixels) return {set_up_seconds + last.seconds, last.bytes};

  const double seconds_per_pixel = (last.seconds - before.seconds) / (last.pixels - before.pixels);
  // A larger picture has less detail in each pixel, and so compresses better.
  const double growth = std::clamp(
      std::log(last.bytes / before.bytes) / std::log(last.pixels / before.pixels), kLeastByteExponent, 1.0);
  return {set_up_seconds + last.seconds + seconds_per_pixel * (pixels - last.pixels),
          last.bytes * std::pow(pixels / last.pixels, growth)};
}

}  // namespace mandelscope::output
