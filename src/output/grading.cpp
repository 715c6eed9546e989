#include "output/grading.hpp"

#include <cmath>

#include "output/part_of.hpp"

namespace mandelscope {
namespace {

// A measurement of the film at one keyframe.
struct Reading {
  std::size_t keyframe = 0;
  Exposure exposure;
};

// About one an octave, but no more than a few a second: faster changes would look like flicker.
std::vector<Reading> choose_readings(std::span<const KeyframePlan> keyframes, double fps) {
  constexpr double kLeastSeconds = 0.25;
  std::vector<Reading> readings{{0}};
  for (std::size_t index = 1; index < keyframes.size(); ++index) {
    const std::size_t last = readings.back().keyframe;
    const bool is_due =
        index >= last + 2 && keyframes[index].frame - keyframes[last].frame >= kLeastSeconds * fps;
    if (is_due || index + 1 == keyframes.size()) readings.push_back({index});
  }
  return readings;
}

void smooth(std::vector<Reading>& readings) {
  const std::vector<Reading> measured = readings;
  for (std::size_t index = 1; index < readings.size(); ++index) {
    Exposure& exposure = readings[index].exposure;
    exposure.limit = std::max(exposure.limit, readings[index - 1].exposure.limit);
    if (index + 1 == readings.size()) break;
    const Contrast around =
        blend(measured[index - 1].exposure.contrast, measured[index + 1].exposure.contrast, 0.5);
    exposure.contrast = blend(exposure.contrast, around, 0.5);
  }
}

std::vector<Exposure> interpolate(std::span<const Reading> readings,
                                  std::span<const KeyframePlan> keyframes) {
  std::vector<Exposure> exposures{readings.front().exposure};
  for (std::size_t next = 1; next < readings.size(); ++next) {
    const Reading& from = readings[next - 1];
    const Reading& to = readings[next];
    const double first = keyframes[from.keyframe].frame;
    for (std::size_t index = from.keyframe + 1; index < to.keyframe; ++index) {
      const double share = (keyframes[index].frame - first) / (keyframes[to.keyframe].frame - first);
      // The higher limit, so that no detail is missing just before the reading that finds it.
      exposures.push_back({to.exposure.limit, blend(from.exposure.contrast, to.exposure.contrast, share)});
    }
    exposures.push_back(to.exposure);
  }
  return exposures;
}

}  // namespace

std::vector<Exposure> grade(Engine& engine, const VideoJob& job, const Flight& flight,
                            std::span<const KeyframePlan> keyframes, Effort& effort,
                            const Progress& progress) {
  constexpr std::size_t kFewestSamples = std::size_t{48} * 27;
  const std::size_t quick_samples = std::clamp(job.size.area() / 16, kFewestSamples, kSurveySamples / 4);

  // The deepest view comes first, because its orbit serves all the others.
  Scene scene = job.scene;
  plan_picture(engine, scene, job.size, effort, progress);
  std::vector<Reading> readings = choose_readings(keyframes, job.fps);
  for (std::size_t done = 0; done < readings.size(); ++done) {
    Reading& reading = readings[readings.size() - 1 - done];
    const bool is_end = done == 0 || done + 1 == readings.size();
    scene.view = flight.view_at(keyframes[reading.keyframe].frame);
    reading.exposure = survey(engine, scene, job.size, is_end ? kSurveySamples : quick_samples, effort,
                              part_of(progress, "Measuring the contrast", done, readings.size()));
  }
  if (job.contrast) readings.back().exposure.contrast = *job.contrast;
  smooth(readings);
  // With the highest limit too, so that no keyframe needs an orbit of its own.
  scene.view = job.scene.view;
  scene.iterations = readings.back().exposure.limit;
  plan_picture(engine, scene, job.size, effort, progress);
  return interpolate(readings, keyframes);
}

}  // namespace mandelscope
