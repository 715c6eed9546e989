#pragma once

#include <optional>

#include "scene/view/view.hpp"

namespace mandelscope::app {

// Dives towards the detail that the viewport finds, no faster than pictures arrive.
class Autopilot {
 public:
  // `blur` is that of the middle of the screen. With no detail in sight it backs out.
  scene::View steer(const scene::View& view, Size size, const std::optional<DecimalComplex>& detail,
                    double blur, double seconds);

  // Where it is heading, as a position.
  glm::dvec2 heading(Size size) const;

 private:
  glm::dvec2 offset_{0.0};  // from the middle, in pixels
  double octaves_per_second_ = 0;
  double lost_seconds_ = 0;
};

}  // namespace mandelscope::app
