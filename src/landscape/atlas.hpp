#pragma once

#include <optional>
#include <vector>

#include "landscape/lattice.hpp"
#include "landscape/shared.hpp"

namespace mandelscope::landscape {

// The levels of a whole picture, from the finest, with no tiles yet.
struct Pyramid {
  // `density` is the number of texels to a pixel's side, at the view's centre.
  Pyramid(const Scenery& scenery, Size picture, double density, const Lattice& lattice);

  std::vector<Tiling> tilings;
  std::vector<Level> levels;
};

// The tiles that the rays of a region of the picture can meet, with those that can shade them, and all their
// parents. Tiles have slots in the order of their levels, and then row by row.
struct Atlas {
  // The atlas of a region. Nothing if it would have more than `most_tiles`.
  static std::optional<Atlas> of(const Pyramid& pyramid, const Scenery& scenery, Size picture, Region region,
                                 std::size_t most_tiles);

  std::vector<Level> levels;
  std::vector<int> pages;
  std::vector<Tile> tiles;         // none is kept yet
  std::vector<glm::ivec2> places;  // of each, in its tiling
  std::vector<int> first_slots;    // of each level, and then the number of tiles
};

}  // namespace mandelscope::landscape
