#include "scene/view/transform.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "numeric/big_float.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope::scene {
namespace {

constexpr double kRounding = 1e-12;

}  // namespace

glm::dmat2 stretch_matrix(double octaves, double degrees) {
  if (octaves == 0) return glm::dmat2(1.0);
  const glm::dmat2 along_x(std::exp2(octaves), 0.0, 0.0, std::exp2(-octaves));
  return rotation_matrix(degrees) * along_x * rotation_matrix(-degrees);
}

// The matrix takes z to p z + q conj(z): p holds the rotation, and q / p the stretch.
TransformParts parts_of(const glm::dmat2& matrix) {
  const std::complex<double> p((matrix[0].x + matrix[1].y) / 2, (matrix[0].y - matrix[1].x) / 2);
  const std::complex<double> q((matrix[0].x - matrix[1].y) / 2, (matrix[0].y + matrix[1].x) / 2);
  TransformParts parts{.scale = std::sqrt(matrix[0].x * matrix[1].y - matrix[0].y * matrix[1].x),
                       .rotation_degrees = glm::degrees(std::arg(p))};
  if (std::abs(q) > kRounding * std::abs(p)) {
    parts.stretch_octaves = std::log2((std::abs(p) + std::abs(q)) / parts.scale);
    parts.stretch_degrees = glm::degrees(std::arg(q / p)) / 2;
  }
  return parts;
}

glm::dmat2 matrix_of(const TransformParts& parts) {
  return parts.scale * rotation_matrix(parts.rotation_degrees) *
         stretch_matrix(parts.stretch_octaves, parts.stretch_degrees);
}

bool is_mirrored(const glm::dmat2& transform) {
  return glm::determinant(transform) < 0;
}

// The picture is long where a step on screen is short in the plane.
Stretch stretch_of(const glm::dmat2& transform) {
  const TransformParts parts = parts_of(is_mirrored(transform) ? kFlip * transform : transform);
  if (parts.stretch_octaves == 0) return {};
  return {std::exp2(2 * parts.stretch_octaves), std::remainder(parts.stretch_degrees + 90, 180)};
}

glm::dmat2 with_stretch(const glm::dmat2& transform, Stretch stretch) {
  const glm::dmat2 mirror = is_mirrored(transform) ? kFlip : glm::dmat2(1.0);
  TransformParts parts = parts_of(mirror * transform);
  parts.stretch_octaves = -std::log2(stretch.ratio) / 2;
  parts.stretch_degrees = stretch.degrees;
  return mirror * matrix_of(parts);
}

Decimal scaled(const Decimal& value, double factor) {
  if (std::abs(factor - 1) < kRounding) return value;
  const long digits = std::max(15L, static_cast<long>(value.text().size()) + 1);
  return (BigFloat(value, 4 * digits) * BigFloat(factor, 64)).to_decimal(digits);
}

}  // namespace mandelscope::scene
