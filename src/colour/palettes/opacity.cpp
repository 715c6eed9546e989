#include "colour/palettes/opacity.hpp"

#include <algorithm>
#include <cmath>

namespace mandelscope::colour {

bool is_opaque(const scene::Palette& palette) {
  return std::ranges::all_of(palette.stops, [](const scene::ColourStop& stop) { return stop.opacity == 1; });
}

double opacity_at(const scene::Palette& palette, double position) {
  const std::vector<scene::ColourStop>& stops = palette.stops;
  if (stops.empty()) return 1;  // built-in palettes are opaque
  position -= std::floor(position);
  const auto next = std::ranges::upper_bound(stops, position, {}, &scene::ColourStop::position);
  const scene::ColourStop& from = next == stops.begin() ? stops.back() : *(next - 1);
  const scene::ColourStop& to = next == stops.end() ? stops.front() : *next;
  const double start = from.position - (next == stops.begin() ? 1 : 0);
  const double width = to.position + (next == stops.end() ? 1 : 0) - start;
  return std::lerp(from.opacity, to.opacity, width > 0 ? (position - start) / width : 0);
}

std::vector<float> sample_opacity(const scene::Palette& palette, int count) {
  std::vector<float> opacities(count);
  for (int step = 0; step < count; ++step)
    opacities[step] = static_cast<float>(opacity_at(palette, static_cast<double>(step) / count));
  return opacities;
}

}  // namespace mandelscope::colour
