#include "scene/view/view.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "numeric/decimal_arithmetic.hpp"

namespace mandelscope::scene {
namespace {

// Points are placed to 2^-32 pixel, so that thousands of moves do not add up to a visible drift.
constexpr int kSpareBits = 32;
// Keeps maps between unrelated views finite.
constexpr double kFarLog2 = 200;

// From offsets in pixels (y down) to offsets in the plane, in units of the pixel size.
glm::dmat2 pixel_axes(const View& view) {
  return {view.transform[0], -view.transform[1]};
}

}  // namespace

double log2_pixel_size(const View& view, Size size) {
  return 2 - view.zoom.log2_abs() - std::log2(size.height);
}

WideComplex offset_at(const View& view, Size size, glm::dvec2 position) {
  const glm::dvec2 offset = pixel_axes(view) * (position - centre_of(size)) * (4.0 / size.height);
  return WideComplex(offset.x, offset.y) / view.zoom.to_wide();
}

DecimalComplex point_at(const View& view, Size size, glm::dvec2 position) {
  const WideComplex offset = offset_at(view, size, position);
  if (offset.is_zero()) return view.centre;
  return moved(view.centre, offset, log2_pixel_size(view, size) - kSpareBits);
}

glm::dvec2 position_of(const View& view, Size size, const DecimalComplex& point) {
  const WideComplex offset = difference(point, view.centre) * view.zoom.to_wide();
  const int unit = std::max(0, offset.exponent - static_cast<int>(kFarLog2));
  const glm::dvec2 pixels = glm::dvec2(offset.real(unit), offset.imag(unit)) * (size.height / 4.0);
  return centre_of(size) + glm::inverse(pixel_axes(view)) * pixels;
}

bool are_near(const View& a, const View& b, Size size, double octaves) {
  constexpr double kScreens = 3;
  const double depth = b.zoom.log2_abs() - a.zoom.log2_abs();
  if (std::abs(depth) > octaves) return false;
  const glm::dvec2 position = depth > 0 ? position_of(a, size, b.centre) : position_of(b, size, a.centre);
  return glm::distance(position, centre_of(size)) <= kScreens * std::max(size.width, size.height);
}

PositionMap position_map(const View& from, Size from_size, const View& to, Size to_size) {
  const double log2_scale = log2_pixel_size(from, from_size) - log2_pixel_size(to, to_size);
  const glm::dmat2 linear = glm::inverse(pixel_axes(to)) * pixel_axes(from) *
                            std::exp2(std::clamp(log2_scale, -kFarLog2, kFarLog2));
  return {linear, position_of(to, to_size, from.centre) - linear * centre_of(from_size)};
}

}  // namespace mandelscope::scene
