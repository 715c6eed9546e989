#include "viewport/task_source.hpp"

namespace mandelscope {
namespace {

constexpr std::uint64_t kFirstFixedStep = 1 << 16;
constexpr std::uint64_t kFixedStepFactor = 16;

Scene with_limit(Scene scene, std::uint64_t limit) {
  scene.iterations = limit;
  return scene;
}

}  // namespace

Scene TaskSource::starting_scene(const Scene& scene) const {
  if (!scene.iterations) return scene;
  return with_limit(scene, std::min(*scene.iterations, std::max(carried_limit_, kFirstFixedStep)));
}

std::optional<Task> TaskSource::if_ready(const Scene& scene, const Framing& framing, Planner::Fit fit) const {
  std::optional<Task> task = planner_.plan_if_ready(starting_scene(scene), framing, fit);
  if (!task || scene.iterations || task->limit >= carried_limit_) return task;
  std::optional<Task> carried = planner_.plan_if_ready(with_limit(scene, carried_limit_), framing, fit);
  return carried ? carried : task;
}

std::optional<Task> TaskSource::if_ready(const Scene& scene, const Framing& framing,
                                         std::uint64_t limit) const {
  return planner_.plan_if_ready(with_limit(scene, limit), framing, Planner::Fit::Exact);
}

void TaskSource::prepare(const Scene& scene, const Framing& framing) {
  if (orbits_.is_working_for(scene, framing.picture)) return;
  orbits_.start(scene, [this, start = starting_scene(scene), framing](const Progress& progress) {
    return planner_.plan(start, framing, progress);
  });
}

Task TaskSource::await(const Scene& scene, const Framing& framing, double patience) {
  if (orbits_.is_working_for(scene, framing.picture)) await_call(patience);
  if (std::optional<Task> task = if_ready(scene, framing, Planner::Fit::Exact)) return *task;
  orbits_.cancel();
  prepare(scene, framing);
  await_call(patience);
  const Task planned = orbits_.take();
  return if_ready(scene, framing, Planner::Fit::Exact).value_or(planned);
}

Task TaskSource::await_raised(const Scene& scene, const Task& task, std::uint64_t limit, double patience) {
  if (!task.reference) return planner_.raised(task, limit, {});
  if (orbits_.is_working_for(scene, task.framing.picture)) await_call(patience);
  orbits_.start(scene, [this, task, limit](const Progress& progress) {
    return planner_.raised(task, limit, progress);
  });
  await_call(patience);
  return orbits_.take();
}

void TaskSource::await_call(double patience) {
  constexpr double kPollSeconds = 0.008;
  if (orbits_.wait(kPollSeconds)) return;
  mailbox_.post([](ViewportNews& news) { news.status.phase = Phase::Orbit; });
  do {
    mailbox_.set_fraction(orbits_.fraction());
    mailbox_.throw_if_superseded(patience);
  } while (!orbits_.wait(kPollSeconds));
  mailbox_.post([](ViewportNews& news) { news.status.phase = Phase::Drawing; });
}

std::optional<std::uint64_t> TaskSource::limit_after(const Scene& scene, const Task& task,
                                                     const Statistics& statistics, int stride,
                                                     bool is_last_pass) {
  // The rule weighs counts against the picture's area, and a lattice is a smaller picture.
  Task counted = task;
  const std::size_t on_lattice = task.framing.region.size().area() / (stride * stride);
  counted.framing.region = {
      0, 0, static_cast<int>(std::max<std::size_t>(on_lattice, statistics.escaped + statistics.stopped)), 1};
  const std::optional<std::uint64_t> next = next_limit(counted, statistics);
  if (next) {
    carried_limit_ = *next;
  } else if (statistics.escaped > 0) {
    // This is what lowers the limit on the way out.
    carried_limit_ =
        std::min(task.limit, static_cast<std::uint64_t>(std::max(0.0, 4 * statistics.quantile(0.999))));
  }
  if (!scene.iterations) return next;
  if (task.limit >= *scene.iterations || statistics.stopped == 0 || !(next || is_last_pass))
    return std::nullopt;
  return std::min(*scene.iterations, task.limit * kFixedStepFactor);
}

}  // namespace mandelscope
