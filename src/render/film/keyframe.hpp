#pragma once

#include <cstdint>
#include <glm/mat2x2.hpp>
#include <glm/vec2.hpp>
#include <vector>

#include "base/geometry.hpp"

namespace mandelscope::render {

// A painted picture that the frames around it are resampled from. Each of its pixels is painted as 2x2 cells.
// Texel (x, y) is the mean of the 2x2 cells from cell (x, y) on, so it is a pixel wide, and centred on the
// position ((x + 1) / 2, (y + 1) / 2).
struct Keyframe {
  static constexpr int kCells = 4;  // of a pixel, row by row

  Size size;  // twice that in pixels; the last row and column are only cells
  // The square roots of red, green and blue light, in 11, 11 and 10 bits. Mixing waits for memory most of
  // all.
  std::vector<std::uint32_t> texels;
};

// A keyframe's part in a frame.
struct KeyframePart {
  // From positions in the frame to those in the keyframe.
  glm::dmat2 linear{1.0};
  glm::dvec2 shift{0.0};
  double weight = 0;
};

}  // namespace mandelscope::render
