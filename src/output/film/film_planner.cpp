#include "output/film/film_planner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/stopwatch.hpp"
#include "deep/reference/reference.hpp"
#include "formula/catalogue/situation.hpp"
#include "output/picture/part_of.hpp"
#include "output/picture/rendition_parts.hpp"
#include "scene/buddhabrot_limits.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::output {

FilmPlanner::FilmPlanner(devices::Engine& engine, const VideoJob& job, const Storyboard& board,
                         Effort& effort, const Progress& progress)
    : engine_(engine), job_(job), board_(board), effort_(effort), stop_plans_(job.tour.stops.size()) {
  for (const Take& take : board.takes()) exposures_.emplace_back(take, job.fps);
  for (ExposureCurve& curve : exposures_) {
    for (ExposureCurve::Reading& reading : curve.readings())
      reading.is_in_fade = board.at(reading.frame).incoming.has_value();
  }
  plan_stops();
  warn_of_scenes(progress);
  measure(progress);
  warn_of_exposures();
  for (ExposureCurve& curve : exposures_) curve.smooth();
  for (int frame = 0; frame < board.frames(); ++frame) {
    StopPlan& stop_plan = stop_plans_[board.passage_at(frame).stop];
    stop_plan.limit = std::max(stop_plan.limit, exposures_[board.take_at(frame)].limit_at(frame));
  }
}

void FilmPlanner::plan_stops() {
  const auto scale_at = [&](int frame) { return board_.takes()[board_.take_at(frame)].at(frame).log2_scale; };
  for (const Passage& passage : board_.passages()) {
    StopPlan& stop_plan = stop_plans_[passage.stop];
    stop_plan.is_mapped |= passage.is_mapped;
    for (int frame = passage.first; frame <= passage.last; ++frame) {
      if (!stop_plan.deepest_frame || scale_at(frame) < scale_at(*stop_plan.deepest_frame))
        stop_plan.deepest_frame = frame;
    }
  }
}

// What pictures of the measured frames, and of the deepest at each stop, would warn of.
void FilmPlanner::warn_of_scenes(const Progress& progress) {
  const auto warn_of = [&](const scene::Scene& scene) {
    progress.throw_if_cancelled();
    effort_.warn_once(engine_.planner().warning_for(scene, job_.size));
  };
  for (std::size_t take = 0; take < exposures_.size(); ++take) {
    for (const ExposureCurve::Reading& reading : exposures_[take].readings())
      warn_of(board_.scene_in(take, reading.frame));
  }
  for (const StopPlan& stop_plan : stop_plans_) {
    if (stop_plan.deepest_frame) warn_of(board_.at(*stop_plan.deepest_frame).scene);
  }
}

// Warns of the most undecided frame at which the film begins, rests or ends.
void FilmPlanner::warn_of_exposures() {
  ExposureCurve::Reading worst;
  for (ExposureCurve& curve : exposures_) {
    for (const ExposureCurve::Reading& reading : curve.readings()) {
      if (reading.is_pinned && !reading.is_in_fade && reading.exposure.undecided > worst.exposure.undecided)
        worst = reading;
    }
  }
  effort_.warn_once(warning_of(worst.exposure, fmt::format("frame {}", worst.frame)));
}

void FilmPlanner::measure(const Progress& progress) {
  constexpr std::size_t kFewestSamples = std::size_t{48} * 27;
  constexpr std::size_t kMaxHeldBytes = 200'000'000;
  struct Visit {
    std::size_t stop;
    double log2_scale;
    std::size_t take;
    ExposureCurve::Reading* reading;
  };
  std::vector<Visit> visits;
  for (std::size_t take = 0; take < exposures_.size(); ++take) {
    for (ExposureCurve::Reading& reading : exposures_[take].readings())
      visits.push_back({board_.passage_at(reading.frame).stop,
                        board_.takes()[take].at(reading.frame).log2_scale, take, &reading});
  }
  // The deepest view of each stop comes first, because its orbit serves the others.
  std::ranges::stable_sort(visits, {},
                           [](const Visit& visit) { return std::pair(visit.stop, visit.log2_scale); });

  constexpr int kPixelsAQuickSample = 16;  // enough for a reading that will be smoothed
  const std::size_t quick_samples =
      std::clamp(job_.size.area() / kPixelsAQuickSample, kFewestSamples, kSurveySamples / 4);
  std::size_t held_bytes = 0;
  std::shared_ptr<const deep::Reference> orbit;
  engine_.planner().forget_orbits();
  for (std::size_t done = 0; done < visits.size(); ++done) {
    const Visit& visit = visits[done];
    if (done == 0 || visit.stop != visits[done - 1].stop) {
      orbit.reset();  // before the next takes its memory
      orbit = orbit_of(visit.stop, std::nullopt, progress);
      if (orbit && held_bytes <= kMaxHeldBytes) {
        held_bytes += orbit->bytes();
        stop_plans_[visit.stop].measured_with = orbit;
      }
    }
    const scene::Scene scene = board_.scene_in(visit.take, visit.reading->frame);
    const std::size_t samples = visit.reading->is_pinned ? kSurveySamples : quick_samples;
    const Progress part = part_of(progress, "Measuring the contrast", done, visits.size());
    if (scene.buddhabrot) {
      visit.reading->exposure =
          expose_buddhabrot(renditions_.of(scene), scene, job_.size, job_.samples, effort_, part);
      continue;
    }
    if (scene::kind_of(scene) != scene::PictureKind::Plane) {
      visit.reading->exposure =
          survey_rendition(renditions_.of(scene), scene, job_.size, samples, effort_, part);
      continue;
    }
    if (auto shorter = short_orbit_for(orbit.get(), scene, job_.size, progress))
      engine_.planner().forget_orbits(std::move(shorter));
    // In a cross-fade each fractal passes the other's place, which may lie deep in its interior.
    const devices::Engine::WhileBlack while_black =
        visit.reading->is_in_fade ? devices::Engine::WhileBlack::Stays : devices::Engine::WhileBlack::Rises;
    visit.reading->exposure = survey(engine_, scene, job_.size, samples, effort_, part, while_black);
  }
}

// The reference orbit for a stop, or null where plain numbers do. With no limit given, it takes that of the
// deepest frame's scene.
std::shared_ptr<const deep::Reference> FilmPlanner::orbit_of(std::size_t stop,
                                                             std::optional<std::uint64_t> limit,
                                                             const Progress& progress) {
  // Small enough that an orbit which ends at a nucleus in it serves the smallest strip.
  constexpr Size kInnermost{1024, 1024};
  const StopPlan& stop_plan = stop_plans_[stop];
  scene::Scene scene = board_.at(stop_plan.deepest_frame.value_or(0)).scene;
  scene.view.centre = job_.tour.stops[stop].scene.view.centre;
  if (stop_plan.is_mapped) {
    scene.view.zoom = Decimal::from_log2(scene.view.zoom.log2_abs() + ExponentialMap::kFinestOctaves +
                                         std::log2(1.0 * job_.size.height / kInnermost.height));
  }
  const Stopwatch stopwatch;
  const render::Task task = engine_.planner().plan(
      scene, render::Framing::whole(stop_plan.is_mapped ? kInnermost : job_.size),
      limit ? render::IterationLimit{*limit} : render::IterationLimit::of(scene), progress);
  effort_.reference_seconds += stopwatch.seconds();
  return task.reference;
}

std::shared_ptr<const deep::Reference> FilmPlanner::short_orbit_for(const deep::Reference* deep,
                                                                    const scene::Scene& scene, Size picture,
                                                                    const Progress& progress) {
  if (deep == nullptr) return nullptr;
  const Stopwatch stopwatch;
  auto orbit = short_orbits_.find(engine_.planner(), *deep, scene, picture, progress);
  effort_.reference_seconds += stopwatch.seconds();
  return orbit;
}

Exposed FilmPlanner::exposed(scene::Scene scene, std::size_t take, int frame) const {
  const scene::Contrast contrast = exposures_[take].contrast_at(frame, scene.look);
  std::uint64_t limit =
      scene.buddhabrot ? scene::orbit_limits(scene).back() : exposures_[take].limit_at(frame);
  // A landscape keeps its ground for as long as the limit stays.
  if (scene::kind_of(scene) == scene::PictureKind::Landscape && !scene.iterations &&
      !catalogue::recurrence_of(scene.fractal)->depends_on_limit)
    limit = std::min(std::bit_ceil(limit), scene::kMaxIterations);
  return {std::move(scene), contrast, limit};
}

void FilmPlanner::hold_orbit(const Passage& passage, const Progress& progress) {
  if (stop_ == passage.stop) return;
  const StopPlan& stop_plan = stop_plans_[passage.stop];
  stop_.reset();
  orbit_.reset();
  engine_.planner().forget_orbits(stop_plan.measured_with);
  orbit_ = orbit_of(passage.stop, stop_plan.limit, progress);
  stop_ = passage.stop;
}

render::Rendition& FilmPlanner::rendition_for(const Passage& passage, const scene::Scene& scene,
                                              const Progress& progress) {
  if (scene::kind_of(scene) == scene::PictureKind::Landscape) hold_orbit(passage, progress);
  return renditions_.of(scene);
}

render::Task FilmPlanner::plan(const Passage& passage, const scene::Scene& scene,
                               const render::Framing& framing, std::uint64_t limit,
                               const Progress& progress) {
  hold_orbit(passage, progress);
  const auto shorter = short_orbit_for(orbit_.get(), scene, framing.picture, progress);
  engine_.planner().forget_orbits(shorter ? shorter : orbit_);
  const Stopwatch stopwatch;
  render::Task task = engine_.planner().plan(scene, framing, {limit}, progress);
  effort_.reference_seconds += stopwatch.seconds();
  return task;
}

}  // namespace mandelscope::output
