#include "viewport/task_source.hpp"

#include "viewport/pace.hpp"

namespace mandelscope::viewport {

std::optional<render::Task> TaskSource::if_ready(const scene::Scene& scene, const render::Framing& framing,
                                                 render::Planner::Fit fit) {
  const std::optional<render::Task> task = planner_.plan_if_ready(scene, framing, limits_.first(scene), fit);
  return task ? std::optional(compiled(*task)) : task;
}

const render::Task& TaskSource::compiled(const render::Task& task) {
  const Phase phase = mailbox_.exchange_phase(Phase::Compiling);
  backend_.prepare(task, {{}, [&](std::string_view, double) {
                            // Only emulated doubles report. Moving the view must not start their compilation
                            // again.
                            mailbox_.throw_if_superseded(
                                mailbox_.waiting_precision() == scene::Precision::Double ? HUGE_VAL : 0);
                          }});
  mailbox_.exchange_phase(phase);
  return task;
}

std::optional<render::Task> TaskSource::if_ready(const scene::Scene& scene, const render::Framing& framing,
                                                 std::uint64_t limit) const {
  return planner_.plan_if_ready(scene, framing, {limit}, render::Planner::Fit::Exact);
}

void TaskSource::prepare(const scene::Scene& scene, const render::Framing& framing) {
  if (orbits_.is_working_for(scene, framing.picture)) return;
  orbits_.start(scene, [this, scene, framing, limit = limits_.first(scene)](const Progress& progress) {
    return planner_.plan(scene, framing, limit, progress);
  });
}

render::Task TaskSource::await(const scene::Scene& scene, const render::Framing& framing, double patience) {
  if (orbits_.is_working_for(scene, framing.picture)) await_call(patience);
  if (std::optional<render::Task> task = if_ready(scene, framing, render::Planner::Fit::Exact)) return *task;
  orbits_.cancel();
  prepare(scene, framing);
  await_call(patience);
  const render::Task planned = orbits_.take();
  return compiled(planner_.plan_if_ready(scene, framing, limits_.first(scene), render::Planner::Fit::Exact)
                      .value_or(planned));
}

render::Task TaskSource::await_more(const scene::Scene& scene, const render::Framing& framing,
                                    std::uint64_t limit) {
  if (const std::optional<render::Task> task = if_ready(scene, framing, limit)) return compiled(*task);
  orbits_.start(scene, [this, scene, framing, limit](const Progress& progress) {
    return planner_.plan(scene, framing, {limit}, progress);
  });
  while (!orbits_.wait(kSliceSeconds)) mailbox_.throw_if_superseded(0);
  return compiled(orbits_.take());
}

render::Task TaskSource::await_raised(const scene::Scene& scene, const render::Task& task,
                                      std::uint64_t limit, double patience) {
  if (!task.reference) return planner_.raised(task, limit, {});
  if (orbits_.is_working_for(scene, task.framing.picture)) await_call(patience);
  orbits_.start(scene, [this, task, limit](const Progress& progress) {
    return planner_.raised(task, limit, progress);
  });
  await_call(patience);
  return orbits_.take();
}

void TaskSource::await_call(double patience) {
  if (orbits_.wait(kSliceSeconds)) return;
  mailbox_.post([](ViewportNews& news) { news.status.phase = Phase::Orbit; });
  do {
    mailbox_.set_orbit_steps(orbits_.steps());
    mailbox_.throw_if_superseded(patience);
  } while (!orbits_.wait(kSliceSeconds));
  mailbox_.post([](ViewportNews& news) { news.status.phase = Phase::Drawing; });
}

}  // namespace mandelscope::viewport
