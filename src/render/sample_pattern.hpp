#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace mandelscope::render {

// Where a pixel's samples lie, in pixels from its centre. No two share a row or a column of the count x count
// grid, and the pattern is symmetric, so it never shifts the picture. An odd count includes the centre.
// The first few of them lie evenly too.
std::vector<glm::dvec2> sample_pattern(int count);

// Framing::scatter for a pixel's sample of that number. The first 2, 4, 8... divide the pixel evenly.
std::uint32_t scatter_of(int index);

}  // namespace mandelscope::render
