#pragma once

#include <memory>
#include <optional>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "devices/devices.hpp"
#include "render/backend.hpp"
#include "render/plan/planner.hpp"

namespace mandelscope::devices {

struct RenderReport {
  render::Task task;  // as finished, with its final limit
  double reference_seconds = 0;
  double pixel_seconds = 0;
};

// One open device, with its threads and its orbits. It belongs to the thread that made it; several may exist.
class Engine {
 public:
  // Throws DeviceFailure if a back end or device asked for by name cannot be opened.
  explicit Engine(const EngineOptions& options);

  render::Backend& backend() { return *backend_; }
  const render::Planner& planner() const { return *planner_; }
  ThreadPool& pool() { return pool_; }

  // What an automatic limit does while nothing has escaped.
  enum class WhileBlack { Rises, Stays };

  // Computes every sample of a grid that has the size of the framing's region, raising an automatic limit as
  // far as it needs.
  RenderReport render(const scene::Scene& scene, const render::Framing& framing, render::SampleGrid& grid,
                      const Progress& progress, WhileBlack while_black = WhileBlack::Rises);

  // Computes every sample of a grid for a task as it stands, and gives the seconds that the iteration took.
  // With `parts`, only their samples.
  double compute(const render::Task& task, render::SampleGrid& grid, const Progress& progress,
                 std::span<const Region> parts = {});

  // What a user should know before a render: GPUs that were passed over, each told once, and emulated
  // doubles.
  std::vector<std::string> take_warnings(scene::Precision precision);

  // Under `auto`, runs the work again on the next device for as long as devices fail and there is another.
  // The work must own all grids and canvases of this engine, and any other thread that uses the planner.
  // After a DeviceFailure from here, the engine may have no device left: open another.
  void with_fallback(const std::function<void()>& work, const std::function<void(std::string)>& warn);

 private:
  bool open_next();
  bool may_fall_back() const { return options_.backend == render::BackendKind::Auto && !options_.device; }

  EngineOptions options_;
  ThreadPool pool_;
  DeviceSearch search_;
  std::unique_ptr<render::Backend> backend_;
  std::unique_ptr<render::Planner> planner_;
};

}  // namespace mandelscope::devices
