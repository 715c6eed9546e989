#include "output/video.hpp"

#include <fmt/format.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "output/film.hpp"
#include "output/manifest.hpp"
#include "output/pieces.hpp"
#include "platform/file_lock.hpp"

namespace mandelscope {
namespace {

// The flight slides its goal to the middle, which from far away would be a blur.
void check_start(const View& start, const VideoJob& job) {
  constexpr double kMaxHeights = 4;
  check_limits({.view = start});
  if (glm::distance(position_of(start, job.size, job.scene.view.centre), centre_of(job.size)) >
      kMaxHeights * job.size.height) {
    throw InputError("the video's goal lies far outside the view that it starts from");
  }
}

std::shared_ptr<const Keyframe> finished_keyframe(const Pieces& pieces, std::size_t index, Size size,
                                                  Effort& effort) {
  if (!pieces.has(index)) return nullptr;
  try {
    return std::make_shared<Keyframe>(read_keyframe(pieces.files(index), size));
  } catch (const InputError& damage) {
    effort.warn_once(fmt::format("{}; rendering it again", damage.what()));
    return nullptr;
  }
}

void make_film(Engine& engine, const VideoJob& job, const Flight& flight, std::span<const KeyframePlan> plans,
               const Pieces& pieces, VideoReport& report, const Progress& progress) {
  Film film(job, flight, engine.pool(), progress);
  const Progress meanwhile{progress.stop, [&](std::string_view, double) { film.report_progress(); }};
  std::optional<KeyframeRenderer> renderer;
  if (!pieces.missing().empty()) renderer.emplace(engine, job, flight, plans, report.effort, progress);
  Background saving;
  report.reused_keyframes = 0;
  for (std::size_t index = 0; index < plans.size(); ++index) {
    auto keyframe = finished_keyframe(pieces, index, plans[index].size, report.effort);
    if (keyframe) {
      ++report.reused_keyframes;
    } else {
      if (!renderer) renderer.emplace(engine, job, flight, plans, report.effort, meanwhile);
      keyframe = std::make_shared<Keyframe>(renderer->render(plans[index], meanwhile));
      saving.start([&, index, keyframe] {
        write_keyframe(pieces.files(index), *keyframe, job.samples, engine.pool());
      });
    }
    film.add(plans[index], keyframe);
  }
  saving.finish();
  film.finish();
}

}  // namespace

int VideoJob::frames() const {
  return std::max(1, static_cast<int>(std::lround(seconds * fps)));
}

void check_flight(const VideoJob& job) {
  constexpr double kMaxSpin = 1e6;
  check_job(PictureJob{.scene = job.scene, .size = job.size, .samples = job.samples});
  if (std::max(job.size.width, job.size.height) > kMaxVideoSide) {
    throw InputError(fmt::format("each side of a video's size must be at most {} pixels", kMaxVideoSide));
  }
  if (!(job.fps > 0 && job.fps <= kMaxFps))
    throw InputError(fmt::format("fps must be above 0 and at most {}", kMaxFps));
  if (!(job.seconds > 0 && job.seconds * job.fps <= kMaxFrames)) {
    throw InputError(fmt::format("seconds must be above 0, and give at most {} frames", kMaxFrames));
  }
  if (!(std::abs(job.spin_degrees) <= kMaxSpin))
    throw InputError(fmt::format("the spin must be at most {} degrees", kMaxSpin));
  if (job.start) check_start(*job.start, job);
}

void check_job(const VideoJob& job) {
  check_flight(job);
  check_frame_sink(job);
}

std::filesystem::path pieces_folder_for(const std::filesystem::path& video) {
  std::filesystem::path folder = video;
  return folder += ".pieces";
}

VideoReport export_video(Engine& engine, const VideoJob& job, const Progress& progress) {
  check_job(job);
  const Flight flight(job);
  const std::vector<KeyframePlan> plans = flight.plan_keyframes();
  const std::filesystem::path folder = pieces_folder_for(job.path);
  claim_folder(folder, {job});
  const FileLock lock(manifest_path(folder));
  if (lock.is_held_elsewhere()) throw InputError(fmt::format("{} is already being made", job.path.native()));
  const Pieces pieces(folder, plans);
  VideoReport report{.keyframes = static_cast<int>(plans.size())};
  try {
    engine.with_fallback([&] { make_film(engine, job, flight, plans, pieces, report, progress); },
                         report.effort.warner());
  } catch (...) {
    if (pieces.missing().size() == plans.size()) pieces.remove();
    throw;
  }
  pieces.remove();
  return report;
}

}  // namespace mandelscope
