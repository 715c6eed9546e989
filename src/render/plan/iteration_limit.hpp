#pragma once

#include <cstdint>
#include <optional>

#include "colour/statistics.hpp"
#include "render/plan/task.hpp"

namespace mandelscope::render {

// The limit that a task is planned for.
struct IterationLimit {
  std::uint64_t steps = 0;
  bool is_automatic = false;  // then the planner raises `steps` to what the view is known to need

  static IterationLimit of(const scene::Scene& scene) {
    return {scene.iterations.value_or(0), !scene.iterations};
  }
};

// What a pass over a whole picture, or over a lattice of it, has found.
struct PassResult {
  colour::Statistics statistics;
  std::size_t samples = 0;
  bool is_last = true;
};

// The share of a picture, from 0 to 1, that is undecided under the task's limit and likely to escape under a
// higher one.
double undecided_share(const Task& task, const PassResult& pass);

// Raises the limit from pass to pass, for the window, pictures and videos alike. A view starts from the limit
// that the last one needed.
class LimitSchedule {
 public:
  enum class FixedLimit {
    AtOnce,
    InStages,  // a very high one is approached, so that a picture comes first
  };

  explicit LimitSchedule(FixedLimit fixed = FixedLimit::AtOnce) : fixed_(fixed) {}

  IterationLimit first(const scene::Scene& scene) const;
  // The limit to repeat the pass under, or nothing once it is high enough.
  std::optional<std::uint64_t> after(const scene::Scene& scene, const Task& task, const PassResult& pass);
  // The next view is unrelated to the last.
  void forget() { carried_ = 0; }

 private:
  FixedLimit fixed_;
  std::uint64_t carried_ = 0;
};

}  // namespace mandelscope::render
