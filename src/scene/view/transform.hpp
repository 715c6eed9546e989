#pragma once

#include <glm/mat2x2.hpp>

#include "numeric/decimal.hpp"

// People and other programs describe a view by a rotation, a stretch and a flip. We keep their product.
namespace mandelscope::scene {

// Turns the y axis over: complex conjugation.
inline constexpr glm::dmat2 kFlip{1.0, 0.0, 0.0, -1.0};

// Scales by 2^octaves along that direction, and by the inverse across it.
glm::dmat2 stretch_matrix(double octaves, double degrees);

// scale * rotation_matrix(rotation_degrees) * stretch_matrix(stretch_octaves, stretch_degrees)
struct TransformParts {
  double scale = 1;
  double rotation_degrees = 0;
  double stretch_octaves = 0;
  double stretch_degrees = 0;
};

// The matrix must have a positive determinant.
TransformParts parts_of(const glm::dmat2& matrix);

glm::dmat2 matrix_of(const TransformParts& parts);

bool is_mirrored(const glm::dmat2& transform);

// A view's stretch as it shows: a circle of the plane is an ellipse on screen, that many times as long as it
// is wide, in that direction (anticlockwise, from -90 to 90).
struct Stretch {
  double ratio = 1;
  double degrees = 0;
};

Stretch stretch_of(const glm::dmat2& transform);

// It keeps the turn, any mirroring, and the area of the view.
glm::dmat2 with_stretch(const glm::dmat2& transform, Stretch stretch);

// value * factor, losing none of the value's digits. A factor within rounding of 1 changes nothing.
Decimal scaled(const Decimal& value, double factor);

}  // namespace mandelscope::scene
