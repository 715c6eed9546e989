#include "app/easing.hpp"

#include <glm/geometric.hpp>

#include "model/navigation.hpp"

namespace mandelscope {

double approach_share(double seconds, double time_constant) {
  return -std::expm1(-seconds / time_constant);
}

View between(const View& from, const View& to, Size size, double share) {
  if (share <= 0) return from;
  if (share >= 1) return to;
  const double octaves = to.zoom.log2_abs() - from.zoom.log2_abs();
  // Only the deeper centre has digits enough for the whole way.
  if (octaves < 0) return between(to, from, size, 1 - share);

  constexpr double kLn2 = 0.6931471805599453;
  const double left =
      octaves < 1e-6 ? 1 - share : std::expm1(-kLn2 * octaves * (1 - share)) / std::expm1(-kLn2 * octaves);
  View view = to;
  if (from.zoom != to.zoom) view.zoom = Decimal::from_log2(to.zoom.log2_abs() - octaves * (1 - share));
  if (from.transform != to.transform) {
    const double turn = std::remainder(rotation_degrees(to) - rotation_degrees(from), 360);
    view = with_rotation(view, rotation_degrees(to) - turn * (1 - share));
  }
  return panned(view, size, (position_of(from, size, to.centre) - centre_of(size)) * left);
}

double pixels_apart(const View& from, const View& to, Size size) {
  const PositionMap map = position_map(from, size, to, size);
  const glm::dvec2 far_corner(size.width, size.height);
  return std::max(glm::length(map.shift), glm::distance(map(far_corner), far_corner));
}

}  // namespace mandelscope
