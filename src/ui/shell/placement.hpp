#pragma once

#include <glm/vec2.hpp>

namespace mandelscope::ui {

// Where the picture lies in the window. Beside the side bar it slides, or shrinks, to keep its subject in
// view.
struct Placement {
  glm::dvec2 corner{0.0};  // the picture's top left, in framebuffer pixels
  double scale = 1;

  glm::dvec2 to_window(glm::dvec2 position) const { return corner + position * scale; }
  glm::dvec2 to_picture(glm::dvec2 in_window) const { return (in_window - corner) / scale; }

  bool operator==(const Placement&) const = default;
};

}  // namespace mandelscope::ui
