#pragma once

#include <deque>

#include "model/scene.hpp"

namespace mandelscope {

// Undo and redo of places and looks.
class History {
 public:
  // Call before a step that changes the scene.
  void record(const Scene& before);

  // Each returns `current` if there is nowhere to go.
  Scene undo(const Scene& current) { return travel(current, past_, future_); }
  Scene redo(const Scene& current) { return travel(current, future_, past_); }

 private:
  static Scene travel(const Scene& current, std::deque<Scene>& from, std::deque<Scene>& to);

  std::deque<Scene> past_;
  std::deque<Scene> future_;
};

}  // namespace mandelscope
