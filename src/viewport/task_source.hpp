#pragma once

#include "render/planner.hpp"
#include "viewport/mailbox.hpp"
#include "viewport/orbit_thread.hpp"

namespace mandelscope {

// Plans the viewport's tasks without ever blocking on an orbit, and manages the iteration limit: a view
// starts from what the last one needed, and a very high fixed limit is reached in steps, so that a picture
// comes first.
class TaskSource {
 public:
  TaskSource(const Planner& planner, Mailbox& mailbox) : planner_(planner), mailbox_(mailbox) {}

  std::optional<Task> if_ready(const Scene& scene, const Framing& framing, Planner::Fit fit) const;
  // For more samples of a picture that has come to that limit.
  std::optional<Task> if_ready(const Scene& scene, const Framing& framing, std::uint64_t limit) const;
  // Starts on the scene's orbit, unless one that should serve is on its way.
  void prepare(const Scene& scene, const Framing& framing);

  // These wait for the orbit. They throw Cancelled when another order has waited `patience` seconds.
  Task await(const Scene& scene, const Framing& framing, double patience);
  Task await_raised(const Scene& scene, const Task& task, std::uint64_t limit, double patience);

  // After a pass over the whole picture: the limit to repeat it under, if any.
  std::optional<std::uint64_t> limit_after(const Scene& scene, const Task& task, const Statistics& statistics,
                                           int stride, bool is_last_pass);
  void forget_limit() { carried_limit_ = 0; }
  void cancel() { orbits_.cancel(); }

 private:
  Scene starting_scene(const Scene& scene) const;
  void await_call(double patience);

  const Planner& planner_;
  Mailbox& mailbox_;
  std::uint64_t carried_limit_ = 0;
  OrbitThread orbits_;
};

}  // namespace mandelscope
