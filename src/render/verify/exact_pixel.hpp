#pragma once

#include <cmath>

#include "base/progress.hpp"
#include "numeric/big_float.hpp"
#include "scene/scene.hpp"

namespace mandelscope::render {

struct ExactPixel {
  double value = HUGE_VAL;
  double slope = 0;  // how much that changes across a pixel
  bool is_well_conditioned = false;
  double leeway = 0;         // how far from `value` a right one may be, where only the count is known
  double least = -HUGE_VAL;  // of an ill-conditioned pixel: a value below this is wrong all the same
};

// With bits enough for any orbit of that view.
BigComplex exact_point_at(const scene::Scene& scene, Size size, glm::dvec2 position);

// Iterates the point at a position directly in MPFR. With `only_if_tame`, it gives up as soon as the pixel is
// clearly chaotic.
ExactPixel exact_pixel(const scene::Scene& scene, Size size, glm::dvec2 position, std::uint64_t limit,
                       bool only_if_tame, const Progress& progress);

}  // namespace mandelscope::render
