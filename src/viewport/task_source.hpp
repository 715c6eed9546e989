#pragma once

#include "devices/engine.hpp"
#include "viewport/mailbox.hpp"
#include "viewport/orbit_thread.hpp"

namespace mandelscope::viewport {

// Plans the viewport's tasks without ever blocking on an orbit. Their kernels are built when they are handed
// out.
class TaskSource {
 public:
  TaskSource(render::Backend& backend, const render::Planner& planner, Mailbox& mailbox)
      : backend_(backend), planner_(planner), mailbox_(mailbox) {}

  std::optional<render::Task> if_ready(const scene::Scene& scene, const render::Framing& framing,
                                       render::Planner::Fit fit);
  // A task for more samples of a picture that has come to that limit.
  std::optional<render::Task> if_ready(const scene::Scene& scene, const render::Framing& framing,
                                       std::uint64_t limit) const;
  // Starts on the scene's orbit, unless one that should serve is on its way.
  void prepare(const scene::Scene& scene, const render::Framing& framing);

  // These wait for the orbit. They throw Cancelled when another order has waited `patience` seconds.
  render::Task await(const scene::Scene& scene, const render::Framing& framing, double patience);
  // A task for other channels of a picture that has come to that limit.
  render::Task await_more(const scene::Scene& scene, const render::Framing& framing, std::uint64_t limit);
  render::Task await_raised(const scene::Scene& scene, const render::Task& task, std::uint64_t limit,
                            double patience);

  render::LimitSchedule& limits() { return limits_; }
  void cancel() { orbits_.cancel(); }

 private:
  const render::Task& compiled(const render::Task& task);
  void await_call(double patience);

  render::Backend& backend_;
  const render::Planner& planner_;
  Mailbox& mailbox_;
  render::LimitSchedule limits_{render::LimitSchedule::FixedLimit::InStages};
  OrbitThread orbits_;
};

}  // namespace mandelscope::viewport
