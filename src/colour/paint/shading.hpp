#pragma once

#include <cstdint>

#include "colour/contrast.hpp"
#include "scene/look/look.hpp"
#include "scene/view/lens.hpp"

namespace mandelscope::colour {

// How a grid's samples are scattered (see render/scatter.h), and its place in the whole picture.
struct Scatter {
  std::uint32_t bits = 0;
  int x = 0;
  int y = 0;
};

// Everything that turns a grid of samples into colours.
struct Shading {
  scene::Look look;
  scene::Contrast contrast;
  // A stopped sample below this count is unfinished; from it on, it has the interior colour.
  std::uint64_t limit = 0;
  // The height of the whole picture, in samples. Relief scales with it, so that a poster looks like the
  // screen.
  double picture_height = 720;
  double seconds = 0;  // on the clock of Look::animation
  Scatter scatter;
  // The width of the whole picture, for the vignette. 0 where the grid is as wide as the picture.
  double picture_width = 0;
  bool shows_chequers = false;  // in place of the look's backing
  scene::Lens lens;             // of the whole picture. Its mirrors reflect the light too
};

}  // namespace mandelscope::colour
