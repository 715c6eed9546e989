#pragma once

#include <glm/mat2x2.hpp>

#include "numeric/wide.hpp"

namespace mandelscope::deep {

// One of `count` points that spread evenly over a disc on the screen, from its centre outwards.
inline WideComplex sunflower_offset(int index, int count, const glm::dmat2& transform, double log2_radius) {
  constexpr double kGoldenAngle = 2.399963229728653;
  const glm::dvec2 offset =
      transform * glm::dvec2(std::cos(kGoldenAngle * index), std::sin(kGoldenAngle * index));
  return WideComplex(offset.x, offset.y) * WideComplex(std::sqrt(1.0 * index / count), 0) *
         WideComplex::from_log2(log2_radius);
}

}  // namespace mandelscope::deep
