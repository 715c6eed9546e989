#pragma once

#include "render/verify/exact_pixel.hpp"

namespace mandelscope::render {

// What exact_pixel gives, for a typed formula and by walking its tree. Unless it is drawn as lines, that
// knows the count, and so the value to within a pass. A pixel is well-conditioned if those a tenth of a pixel
// away are within a pass of it.
ExactPixel typed_pixel(const scene::Scene& scene, Size size, glm::dvec2 position, std::uint64_t limit,
                       bool only_if_tame, const Progress& progress);

}  // namespace mandelscope::render
