#include "engine/engine.hpp"

#include <fmt/core.h>

#include <array>

#include "backends/cpu/cpu_backend.hpp"
#include "base/stopwatch.hpp"

namespace mandelscope {
namespace {

// Short enough for a prompt cancel, long enough to hide the cost of waiting for the device.
constexpr double kSliceSeconds = 0.03;

void finish_queue(SampleGrid& grid, const Progress& progress) {
  grid.enqueue(Region::whole(grid.size()), 1);
  progress.throw_if_cancelled();
  while (!grid.advance(kSliceSeconds)) progress.report("pixels", grid.fraction_done());
}

}  // namespace

DeviceList list_devices() {
  return {{cpu_device()}, {}};
}

Engine::Engine(const EngineOptions& options) : options_(options), pool_(options.threads) {
  open_next();
}

void Engine::open_next() {
  DeviceInfo device = cpu_device();
  device.has_doubles &= options_.doubles;
  backend_ = open_cpu_backend(device, pool_);
  planner_ = std::make_unique<Planner>(*backend_, pool_, options_.shortcuts);
}

bool Engine::fall_back() {
  return false;
}

double Engine::compute(const Task& task, SampleGrid& grid, const Progress& progress) {
  backend_->prepare(task);
  const Stopwatch stopwatch;
  grid.begin(task);
  finish_queue(grid, progress);
  return stopwatch.seconds();
}

RenderReport Engine::render(const Scene& scene, const Framing& framing, SampleGrid& grid,
                            const Progress& progress) {
  const Stopwatch planning;
  RenderReport report{planner_->plan(scene, framing, progress)};
  report.reference_seconds = planning.seconds();
  report.pixel_seconds = compute(report.task, grid, progress);
  while (!scene.iterations) {
    const auto limit = next_limit(report.task, grid.statistics());
    if (!limit) break;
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

}  // namespace mandelscope
