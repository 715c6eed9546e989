#include "scene/view/limits.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"

namespace mandelscope::scene {

void check_zoom(const Decimal& zoom) {
  constexpr double kRounding = 1e-6;
  const double log10_zoom = zoom.log2_abs() / std::log2(10.0);
  if (zoom.is_negative() || log10_zoom < kMinZoomLog10 - kRounding ||
      log10_zoom > kMaxZoomLog10 + kRounding) {
    throw InputError(fmt::format("the zoom must be from 1e{} to 1e{}", kMinZoomLog10, kMaxZoomLog10));
  }
}

void check_coordinate(const Decimal& coordinate) {
  if (std::abs(coordinate.to_double()) > kMaxCoordinate) {
    throw InputError(fmt::format("a coordinate must be from -{0:.0f} to {0:.0f}", kMaxCoordinate));
  }
}

}  // namespace mandelscope::scene
