#include "devices/engine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/stopwatch.hpp"
#include "devices/cpu/cpu_backend.hpp"
#include "render/plan/emulated_doubles.hpp"

namespace mandelscope::devices {
namespace {

// Short enough for a prompt cancel, long enough to hide the cost of waiting for the device.
constexpr double kSliceSeconds = 0.03;

void finish_queue(render::SampleGrid& grid, const Progress& progress, std::span<const Region> parts = {}) {
  parts.empty() ? grid.enqueue(Region::whole(grid.size()), 1) : grid.enqueue_parts(parts);
  progress.throw_if_cancelled();
  const Stopwatch stopwatch;
  double seconds_for_most = 0;
  while (!grid.advance(kSliceSeconds)) {
    const double fraction = grid.fraction_done();
    if (fraction < 0.95) seconds_for_most = stopwatch.seconds();
    // Once the last few take longer than all the others, a share says nothing about the end.
    if (stopwatch.seconds() < 2 * seconds_for_most + 3) {
      progress.report("pixels", fraction);
    } else {
      progress.count("slow pixels", std::llround(fraction * static_cast<double>(grid.size().area())),
                     fmt::format("of {} done", grid.size().area()));
    }
  }
}

std::string backend_and_name(const render::DeviceInfo& device) {
  return fmt::format("{} on {}", render::title_of(device.backend), device.name);
}

// `instead` is null if no device is left.
std::vector<std::string> take_passed_over(DeviceSearch& search, const render::Backend* instead) {
  std::vector<std::string> warnings;
  for (const std::string& reason : search.take_passed_over()) {
    warnings.push_back("passed over " + reason);
    if (instead != nullptr) warnings.back() += "; drawing with " + backend_and_name(instead->device());
  }
  return warnings;
}

}  // namespace

Engine::Engine(const EngineOptions& options)
    : options_(options), pool_(options.threads), search_(options, pool_) {
  if (open_next()) return;
  const std::string& reason = search_.last_failure();
  throw DeviceFailure(fmt::format("cannot use back end {}: {}", render::name_of(options.backend),
                                  reason.empty() ? "it has no device" : reason));
}

bool Engine::open_next() {
  planner_.reset();
  backend_.reset();
  backend_ = search_.open_next();
  if (backend_)
    planner_ = std::make_unique<render::Planner>(*backend_, pool_, options_.shortcuts, options_.orbit_folder);
  return backend_ != nullptr;
}

std::vector<std::string> Engine::take_warnings(scene::Precision precision) {
  const render::DeviceInfo& device = backend_->device();
  std::vector<std::string> warnings = take_passed_over(search_, backend_.get());
  if (precision == scene::Precision::Double && device.has_doubles && device.emulates_doubles) {
    warnings.push_back(
        fmt::format("{} only emulates doubles: they take seconds to compile, and run many "
                    "times slower than floats. Auto precision needs none",
                    device.name));
  }
  return warnings;
}

void Engine::with_fallback(const std::function<void()>& work, const std::function<void(std::string)>& warn) {
  std::ranges::for_each(take_passed_over(search_, backend_.get()), warn);
  while (true) {
    try {
      return work();
    } catch (const render::NeedsRealDoubles&) {
      if (!may_fall_back()) throw;
      planner_.reset();
      backend_ = open_cpu_backend(cpu_device(), pool_);
      planner_ =
          std::make_unique<render::Planner>(*backend_, pool_, options_.shortcuts, options_.orbit_folder);
    } catch (const DeviceFailure& failure) {
      if (!may_fall_back()) throw;
      if (open_next())
        warn(fmt::format("{}; falling back to {}", failure.what(), backend_and_name(backend_->device())));
      std::ranges::for_each(take_passed_over(search_, backend_.get()), warn);
      if (!backend_) throw;
    }
  }
}

double Engine::compute(const render::Task& task, render::SampleGrid& grid, const Progress& progress,
                       std::span<const Region> parts) {
  backend_->prepare(task, progress);
  const Stopwatch stopwatch;
  grid.begin(task);
  finish_queue(grid, progress, parts);
  return stopwatch.seconds();
}

RenderReport Engine::render(const scene::Scene& scene, const render::Framing& framing,
                            render::SampleGrid& grid, const Progress& progress, WhileBlack while_black) {
  render::LimitSchedule schedule;
  const Stopwatch planning;
  RenderReport report{planner_->plan(scene, framing, schedule.first(scene), progress)};
  report.reference_seconds = planning.seconds();
  report.pixel_seconds = compute(report.task, grid, progress);
  while (!scene.iterations) {
    const render::PassResult pass{grid.statistics(), grid.size().area()};
    const auto limit = schedule.after(scene, report.task, pass);
    if (!limit || (pass.statistics.escaped == 0 && while_black == WhileBlack::Stays)) break;
    const Stopwatch growing;
    report.task = planner_->raised(report.task, *limit, progress);
    report.reference_seconds += growing.seconds();
    const Stopwatch iterating;
    grid.raise_limit(report.task);
    finish_queue(grid, progress);
    report.pixel_seconds += iterating.seconds();
  }
  return report;
}

}  // namespace mandelscope::devices
