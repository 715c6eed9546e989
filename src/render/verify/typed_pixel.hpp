#pragma once

#include "render/verify/exact_pixel.hpp"

namespace mandelscope::render {

// Both walk the tree of a typed formula.

// The escape value of one that is drawn as lines.
double typed_value_as_lines(const scene::Scene& scene, Size size, glm::dvec2 position, std::uint64_t limit,
                            const Progress& progress);

// The pixel of any other typed formula. Its tree gives the count, and so the value to within a pass. A pixel
// is well-conditioned if those a tenth of a pixel away are within a pass of it.
ExactPixel typed_pixel(const scene::Scene& scene, Size size, glm::dvec2 position, std::uint64_t limit,
                       bool only_if_tame, const Progress& progress);

}  // namespace mandelscope::render
