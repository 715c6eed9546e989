#pragma once

#include <cstddef>

#include "model/look.hpp"

namespace mandelscope {

// A palette as a bar with a marker for each stop: click to add one, drag to move it.
class GradientEditor {
 public:
  void draw(Palette& palette);

 private:
  void draw_bar(const Palette& palette, std::vector<ColourStop>& stops);
  void draw_tools(std::vector<ColourStop>& stops);
  void sort_keeping_selection(std::vector<ColourStop>& stops);

  std::size_t selected_ = 0;
};

}  // namespace mandelscope
