#pragma once

#include <cstdint>
#include <glm/mat2x2.hpp>

#include "numeric/big_float.hpp"
#include "render/plan/task.hpp"

namespace mandelscope::landscape {

// Names a tile of the plane, whichever view it is seen from. Its column and row may have a million digits, so
// these are their remainders by a large prime.
struct TileKey {
  int exponent = 0;  // its side is 2^exponent in the plane
  std::uint32_t column = 0;
  std::uint32_t row = 0;

  auto operator<=>(const TileKey&) const = default;
};

// The tiles of one size. Columns and rows count from the one that holds the view's centre.
struct Tiling {
  TileKey centre_tile;
  glm::dvec2 centre{0.0};  // within that tile, from 0 to 1
  glm::ivec2 parity{0};    // 1 if that tile is the second half of the one twice its size
  double side = 0;         // in half-heights of the view

  TileKey key_of(glm::ivec2 tile) const;
};

// Square tiles that are fixed to the plane, in sides of every power of two. Since the ground is always
// sampled at the same points, a moving view can keep its samples, and its terrain does not shimmer.
class Lattice {
 public:
  explicit Lattice(const scene::View& view);

  // The plane's directions for x and y. They depend only on the view's stretch and mirroring.
  const glm::dmat2& axes() const { return axes_; }
  // Takes the flat view's right and up to the lattice's x and y. It keeps lengths.
  const glm::dmat2& from_screen() const { return from_screen_; }

  // The exponent of the largest tiles whose side is at most that many half-heights.
  int exponent_for(double side) const;
  Tiling tiling(int exponent) const;

  // A task for the view, changed to give the texels of those tiles and their aprons.
  render::Task task_for(render::Task task, const Tiling& tiling, Region tiles) const;

 private:
  glm::dmat2 axes_;
  glm::dmat2 from_screen_;
  WideComplex unit_;  // the plane's, in half-heights
  BigComplex centre_;
};

}  // namespace mandelscope::landscape
