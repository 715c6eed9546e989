#pragma once

#include <cstddef>
#include <optional>

#include "scene/look/look.hpp"

namespace mandelscope::ui {

// A palette as a bar with a marker for each stop: click to add one, drag to move it.
class GradientEditor {
 public:
  // Returns the chosen stop's index if the user asks to pick its colour from the picture.
  std::optional<std::size_t> draw(scene::Palette& palette);

 private:
  void draw_bar(const scene::Palette& palette, std::vector<scene::ColourStop>& stops);
  void draw_tools(std::vector<scene::ColourStop>& stops);
  void sort_keeping_selection(std::vector<scene::ColourStop>& stops);

  std::size_t selected_ = 0;
};

}  // namespace mandelscope::ui
