#pragma once

#include <memory>
#include <optional>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "engine/devices.hpp"
#include "render/backend.hpp"
#include "render/planner.hpp"

namespace mandelscope {

struct EngineOptions {
  BackendKind backend = BackendKind::Auto;
  std::optional<int> device;
  int threads = 0;  // 0 for one on each core
  bool doubles = true;
  bool shortcuts = true;

  bool operator==(const EngineOptions&) const = default;
};

struct RenderReport {
  Task task;  // as finished, with its final limit
  double reference_seconds = 0;
  double pixel_seconds = 0;
};

// One open device, with its threads and its orbits. It belongs to the thread that made it; several may exist.
class Engine {
 public:
  // Throws DeviceFailure if a back end or device asked for by name cannot be opened.
  explicit Engine(const EngineOptions& options);

  Backend& backend() { return *backend_; }
  const Planner& planner() const { return *planner_; }
  ThreadPool& pool() { return pool_; }

  // Computes every sample of a grid that has the size of the framing's region, raising an automatic limit as
  // far as it needs.
  RenderReport render(const Scene& scene, const Framing& framing, SampleGrid& grid, const Progress& progress);

  // Computes every sample of a grid for a task as it stands, and gives the seconds that the iteration took.
  double compute(const Task& task, SampleGrid& grid, const Progress& progress);

  // After a DeviceFailure under `auto`, opens the next device; false if there is none, or one was asked for
  // by name. Destroy all grids and canvases first, and let no other thread be using the planner.
  bool fall_back();

 private:
  bool open_next();
  bool may_fall_back() const { return options_.backend == BackendKind::Auto && !options_.device; }

  EngineOptions options_;
  ThreadPool pool_;
  DeviceSearch search_;
  std::unique_ptr<Backend> backend_;
  std::unique_ptr<Planner> planner_;
};

}  // namespace mandelscope
