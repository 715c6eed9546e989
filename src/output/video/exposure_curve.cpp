#include "output/video/exposure_curve.hpp"

#include <algorithm>
#include <numeric>

#include "output/picture/part_of.hpp"

namespace mandelscope {

ExposureCurve::ExposureCurve(Engine& engine, const VideoJob& job, const Dive& dive,
                             std::span<const Keyframe> keyframes, Effort& effort, const Progress& progress)
    : dive_(dive) {
  constexpr std::size_t kFewestSamples = std::size_t{48} * 27;
  const std::size_t quick_samples = std::clamp(job.size.area() / 16, kFewestSamples, kSurveySamples / 4);
  choose_frames(keyframes, job.fps);

  // The deepest view comes first, because its orbit serves all the others.
  Scene scene = job.scene;
  plan_picture(engine, scene, job.size, IterationLimit::of(scene), effort, progress);
  for (std::size_t done = 0; done < readings_.size(); ++done) {
    Reading& reading = readings_[readings_.size() - 1 - done];
    const bool is_end = done == 0 || done + 1 == readings_.size();
    scene.view = dive.view_at(reading.frame);
    reading.exposure = survey(engine, scene, job.size, is_end ? kSurveySamples : quick_samples, effort,
                              part_of(progress, "Measuring the contrast", done, readings_.size()));
  }
  smooth();

  // Again with the highest limit, so that no keyframe needs an orbit of its own.
  plan_picture(engine, job.scene, job.size, {readings_.back().exposure.limit}, effort, progress);
}

Exposure ExposureCurve::at(int frame) const {
  const auto next = std::ranges::lower_bound(readings_, frame, {}, &Reading::frame);
  if (next->frame == frame) return next->exposure;
  const Reading& last = *(next - 1);
  const double share = dive_.share_of_way(frame, last.frame, next->frame);
  // The higher limit, so that no detail is missing just before the reading that finds it.
  return {next->exposure.limit, blend(last.exposure.contrast, next->exposure.contrast, share)};
}

// About one an octave, but no more than a few a second: faster changes would look like flicker.
void ExposureCurve::choose_frames(std::span<const Keyframe> keyframes, double fps) {
  constexpr double kLeastSeconds = 0.25;
  const int last_frame = keyframes.back().frame;
  readings_.push_back({0});
  for (std::size_t index = 2; index + 1 < keyframes.size(); index += 2) {
    const int frame = keyframes[index].frame;
    if (std::min(frame - readings_.back().frame, last_frame - frame) >= kLeastSeconds * fps)
      readings_.push_back({frame});
  }
  if (last_frame > 0) readings_.push_back({last_frame});
}

void ExposureCurve::smooth() {
  const std::vector<Reading> measured = readings_;
  for (std::size_t index = 1; index < readings_.size(); ++index) {
    Exposure& exposure = readings_[index].exposure;
    exposure.limit = std::max(exposure.limit, readings_[index - 1].exposure.limit);
    if (index + 1 == readings_.size()) break;
    const Contrast& before = measured[index - 1].exposure.contrast;
    // Colours race below the range, so its low end trails the least escape value instead of overtaking it.
    const double trailing = std::midpoint(before.range.low, exposure.contrast.range.low);
    exposure.contrast =
        blend(exposure.contrast, blend(before, measured[index + 1].exposure.contrast, 0.5), 0.5);
    exposure.contrast.range.low = std::min(exposure.contrast.range.low, trailing);
  }
}

}  // namespace mandelscope
