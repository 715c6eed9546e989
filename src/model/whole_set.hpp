#pragma once

#include "model/fractal.hpp"

namespace mandelscope {

// A home view, which may be turned, zoomed out as far as a picture of that shape needs to hold the whole set.
View fitted_home(const Fractal& fractal, View home, Size size);

inline View fitted_home(const Fractal& fractal, Size size) {
  return fitted_home(fractal, home_view(fractal), size);
}

}  // namespace mandelscope
