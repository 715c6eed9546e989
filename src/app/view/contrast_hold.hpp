#pragma once

#include <optional>

#include "app/view/explorer.hpp"
#include "app/view/live_view.hpp"

namespace mandelscope::app {

// Keeps the colours still while a crop is placed, by recording one contrast for every view that it passes.
class ContrastHold {
 public:
  // Holds for one frame. Afterwards the last view keeps the contrast until it is moved.
  void hold() { is_held_ = true; }
  // Once a frame, after the explorer has moved and before the view is updated.
  void update(Explorer& explorer, const LiveView& view);

 private:
  bool is_held_ = false;
  std::optional<scene::Scene> origin_;  // where the hold began, with its contrast recorded
};

}  // namespace mandelscope::app
