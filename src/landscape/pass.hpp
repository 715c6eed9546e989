#pragma once

#include <deque>

#include "landscape/tile_store.hpp"

namespace mandelscope::landscape {

// How well a pass draws.
struct Quality {
  double divisor = 1;  // of the picture's sides
  int rays = 1;        // for each pixel
  double density = 1;  // texels to a pixel's side

  bool operator==(const Quality&) const = default;
};

// The quality with as much of its density as leaves room for every piece of a picture. A ray needs all the
// ground that it passes over, and in a tall picture that is many tiles.
Quality with_room(Quality quality, const scene::Scene& scene, const Lattice& lattice, Size picture,
                  std::size_t most_tiles);

// One go over a region of a picture. It is drawn in pieces, each with an atlas that the terrain has room for.
class Pass {
 public:
  // The order of the pieces. If frames alternate it, each begins with the tiles that the last one left in the
  // store.
  enum class Order { Forwards, Backwards };

  // The picture and the region have been divided by the quality's divisor already. Throws InputError if even
  // a small piece has no room.
  Pass(const scene::Scene& scene, const Lattice& lattice, Size picture, Region region, Quality quality,
       std::size_t most_tiles, Order order);

  const Scenery& scenery() const { return scenery_; }
  const Pyramid& pyramid() const { return pyramid_; }
  // A flat picture of the view whose pixels are as fine as the finest texels.
  Size finest_picture() const;

  bool is_done() const { return pieces_.empty(); }
  // The atlas of the present piece.
  Atlas& atlas() { return atlas_; }
  // The present piece's next rays: about that many, and whole rows. After its last, it goes on to the next.
  Volley next_volley(double rays);
  bool is_at_start_of_piece() const { return round_ == 0 && row_ == 0; }
  // `tiles_done` is the share of the present piece's tiles that are there.
  double fraction_done(double tiles_done) const;

 private:
  std::optional<Atlas> atlas_of(Region piece) const;
  void take_up_piece();

  Size picture_;
  Region region_;
  std::size_t most_tiles_;
  Order order_;
  Scenery scenery_;
  Pyramid pyramid_;
  std::vector<glm::dvec2> pattern_;
  std::deque<Region> pieces_;
  Atlas atlas_;
  std::size_t pixels_done_ = 0;
  int round_ = 0;
  int row_ = 0;
};

}  // namespace mandelscope::landscape
