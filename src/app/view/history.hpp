#pragma once

#include <deque>

#include "scene/scene.hpp"

namespace mandelscope::app {

// Undo and redo of places and looks.
class History {
 public:
  // Call before a step that changes the scene.
  void record(const scene::Scene& before);

  // Each returns `current` if there is nowhere to go.
  scene::Scene undo(const scene::Scene& current) { return travel(current, past_, future_); }
  scene::Scene redo(const scene::Scene& current) { return travel(current, future_, past_); }

 private:
  static scene::Scene travel(const scene::Scene& current, std::deque<scene::Scene>& from,
                             std::deque<scene::Scene>& to);

  std::deque<scene::Scene> past_;
  std::deque<scene::Scene> future_;
};

}  // namespace mandelscope::app
