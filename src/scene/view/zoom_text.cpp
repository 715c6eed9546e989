#include "scene/view/zoom_text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mandelscope::scene {

std::string zoom_text(const Decimal& zoom) {
  const double log10_zoom = zoom.log2_abs() / std::log2(10.0);
  if (log10_zoom < 2) return fmt::format("{:.3g}", zoom.to_double());
  if (log10_zoom < 5) return fmt::format("{:.0f}", zoom.to_double());
  const double exponent = std::floor(log10_zoom + 0.0002);  // 9.999 rounds to 1.00 of the next power
  return fmt::format("{:.2f}e{:.0f}", std::pow(10, log10_zoom - exponent), exponent);
}

}  // namespace mandelscope::scene
