#include "scene/whole_set.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "scene/view/limits.hpp"

namespace mandelscope::scene {
namespace {

// The width that the set needs, in heights of its home view.
double needed_width(const catalogue::Fractal& fractal) {
  constexpr double kUsualWidth = 4.0 / 3;  // the narrowest screen that home views are chosen for
  constexpr double kWidestJulia = 1.5;     // it holds every connected set; a larger one is only dust
  constexpr double kMargin = 1.04;         // keeps the outline clear of the edge
  const View home = catalogue::home_view(fractal);
  if (home == View()) return 1;  // the Mandelbrot set fits a square
  if (!fractal.julia || fractal.formula.typed() != nullptr) return kUsualWidth;
  // Beyond this radius, every orbit of degree 2 or more escapes.
  const double radius =
      0.5 + std::sqrt(0.25 + std::hypot(fractal.julia->re.to_double(), fractal.julia->im.to_double()));
  return std::clamp(kMargin * radius * home.zoom.to_double() / 2, 1.0, kWidestJulia);
}

}  // namespace

View fitted_home(const catalogue::Fractal& fractal, View home, Size size) {
  constexpr double kSlack = 1e-9;  // the rounding of a turn must not change the zoom
  // The set is taken for an ellipse, and measured along each axis of the screen.
  const glm::dvec2 ellipse(needed_width(fractal), 1);
  const auto extent_along = [&](int axis) {
    return glm::length(ellipse * glm::normalize(home.transform[axis]));
  };
  const double factor = std::min(1.0 * size.width / size.height / extent_along(0), 1 / extent_along(1));
  if (factor < 1 - kSlack) {
    home.zoom = Decimal::from_double(std::max(home.zoom.to_double() * factor, std::pow(10.0, kMinZoomLog10)));
  }
  return home;
}

}  // namespace mandelscope::scene
