#pragma once

#include <optional>

#include "model/view.hpp"

namespace mandelscope {

// What is drawn: everything that decides the orbit of a point of the plane.
struct Fractal {
  std::optional<DecimalComplex> julia;  // the constant of a Julia set; none where the point is the constant

  bool operator==(const Fractal&) const = default;
};

// The view that shows all of it.
inline View home_view(const Fractal& fractal) {
  return fractal.julia ? View{.centre = {}} : View{};
}

}  // namespace mandelscope
