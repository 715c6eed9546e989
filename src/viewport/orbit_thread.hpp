#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <thread>

#include "base/progress.hpp"
#include "render/plan/task.hpp"

namespace mandelscope::viewport {

// Runs the planner's slow calls, one at a time, while the worker goes on with previews. A call that nobody
// waits for any more still leaves its orbit in the planner's cache.
class OrbitThread {
 public:
  using Call = std::function<render::Task(const Progress&)>;

  // Cancels any call that still runs.
  void start(const scene::Scene& scene, Call call);
  // Whether a call runs whose orbit is likely to serve that scene.
  bool is_working_for(const scene::Scene& scene, Size size) const;
  // True once the call has ended.
  bool wait(double seconds) const;
  // The result of the call that has ended. Rethrows its exception.
  render::Task take() { return result_.get(); }
  void cancel();

  std::uint64_t steps() const { return steps_; }

 private:
  scene::Scene scene_;
  std::future<render::Task> result_;
  std::atomic<std::uint64_t> steps_ = 0;
  std::jthread thread_;
};

}  // namespace mandelscope::viewport
