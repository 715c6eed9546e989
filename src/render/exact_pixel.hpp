#pragma once

#include <cmath>

#include "base/progress.hpp"
#include "model/scene.hpp"
#include "numeric/big_float.hpp"

namespace mandelscope {

struct ExactPixel {
  double value = HUGE_VAL;
  double slope = 0;  // how much that changes across a pixel
  bool is_well_conditioned = false;
  double leeway = 0;  // how far from `value` a right one may be, where only the count is known
};

// With bits enough for any orbit of that view.
BigComplex exact_point_at(const Scene& scene, Size size, glm::dvec2 position);

// Iterates the point at a position directly in MPFR. With `only_if_tame`, it gives up as soon as the pixel is
// clearly chaotic.
ExactPixel exact_pixel(const Scene& scene, Size size, glm::dvec2 position, std::uint64_t limit,
                       bool only_if_tame, const Progress& progress);

}  // namespace mandelscope
