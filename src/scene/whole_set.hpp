#pragma once

#include "formula/catalogue/fractal.hpp"

namespace mandelscope::scene {

// A home view, which may be turned, zoomed out as far as a picture of that shape needs to hold the whole set.
View fitted_home(const catalogue::Fractal& fractal, View home, Size size);

inline View fitted_home(const catalogue::Fractal& fractal, Size size) {
  return fitted_home(fractal, catalogue::home_view(fractal), size);
}

}  // namespace mandelscope::scene
