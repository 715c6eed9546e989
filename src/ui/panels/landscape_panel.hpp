#pragma once

#include <imgui.h>

#include "app/view/explorer.hpp"

namespace mandelscope::ui {

// The terrain and the weather of a tilted view.
class LandscapePanel {
 public:
  static constexpr float kWidthEms = 17;

  explicit LandscapePanel(app::Explorer& explorer) : explorer_(explorer) {}

  // `corner` is the panel's top right corner.
  void draw(ImVec2 corner);

 private:
  app::Explorer& explorer_;
  bool is_unfolded_ = false;
};

}  // namespace mandelscope::ui
