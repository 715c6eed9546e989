#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "render/backend.hpp"
#include "render/plan/critical_orbit.hpp"
#include "render/plan/iteration_limit.hpp"

namespace mandelscope::render {

class ProgramCache;
class ReferenceCache;
class SkipTallyCache;

// Turns scenes into tasks for one back end: chooses the method, and finds or builds the reference orbit.
// Any thread may use it, and several at once, but the back end's own must be the first to plan each scene.
class Planner {
 public:
  // Orbits that took long are kept in `orbit_folder`, if there is one.
  Planner(Backend& backend, ThreadPool& pool, bool shortcuts, const std::filesystem::path& orbit_folder = {});
  ~Planner();

  // Slow, and cancellable, where it needs a new orbit. The limit is the argument, never the
  // scene's own. Throws InputError for doubles on a device without them, or an orbit past the limit on
  // memory.
  Task plan(const scene::Scene& scene, const Framing& framing, IterationLimit limit,
            const Progress& progress) const;

  enum class Fit {
    Exact,
    Rough,  // also takes an orbit that is only good for a preview
  };
  // Quick: gives nothing where `plan` would have to build an orbit, or to tally a long one.
  std::optional<Task> plan_if_ready(const scene::Scene& scene, const Framing& framing, IterationLimit limit,
                                    Fit fit) const;

  // Quick: the warning of the task that `plan` would give for a whole picture. Throws as `plan` does.
  std::string warning_for(const scene::Scene& scene, Size picture) const;

  // The same task with a higher limit, for SampleGrid::raise_limit. Slow if the orbit has to grow.
  Task raised(const Task& task, std::uint64_t limit, const Progress& progress) const;

  // All but `kept`, so that a benchmark starts cold, and a film's tasks do not depend on their order.
  void forget_orbits(std::shared_ptr<const deep::Reference> kept = nullptr) const;

 private:
  Method method_for(const scene::Scene& scene, const graph::Recurrence& recurrence, double log2_pixel) const;
  bool doubles_suffice(const scene::Scene& scene, const graph::Recurrence& recurrence,
                       double log2_pixel) const;
  void add_program(Task& task) const;
  deep::ReferenceNeed need_of(const scene::Scene& scene, const Task& task, IterationLimit limit) const;
  CriticalOrbit critical_orbit(const DecimalComplex& constant) const;
  Task outline(const scene::Scene& scene, const Framing& framing, IterationLimit limit) const;
  Task with_skip_tallies(Task task, const Progress& progress) const;

  Backend& backend_;
  DeviceInfo device_;
  bool shortcuts_;
  std::unique_ptr<ReferenceCache> references_;
  std::unique_ptr<SkipTallyCache> skip_tallies_;
  std::shared_ptr<ProgramCache> programs_;
  mutable std::mutex julia_mutex_;
  mutable std::optional<std::pair<DecimalComplex, CriticalOrbit>> last_julia_;
};

}  // namespace mandelscope::render
