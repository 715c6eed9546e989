#pragma once

#include <span>
#include <vector>

#include "base/geometry.hpp"
#include "base/thread_pool.hpp"
#include "colour/paint/glsl.hpp"
#include "scene/look/look.hpp"

namespace mandelscope::colour {

// The halo of a picture's bright parts, on a coarse grid of *cells* that covers the whole picture. The grid
// depends on the picture's shape and not on its size, so the glow of a preview serves each tile of a poster.
// Call `gather`, then `spread`, and then `shine_on` for each row.
class Glow {
 public:
  Glow(const scene::Finishing& finishing, Size picture);

  Size grid() const { return grid_; }
  // The cells, row by row. A device may fill them itself, in place of `gather`.
  std::span<Float4> cells() { return cells_; }

  // Sets each cell to the mean light of the whole picture there, which may have any size. The totals are
  // those of colour/totals.h.
  void gather(std::span<const LinearRgb> light, Size size, ThreadPool& pool);
  void gather(const Float4* totals, Size size, ThreadPool& pool);
  // Turns the cells' mean light into the glow that falls on each.
  void spread();

  // Screens a part of a row with the glow. The pixels have premultiplied alpha.
  void shine_on(std::span<Float4> pixels, Size picture, int x, int y) const;
  void shine_on_totals(Float4* totals, Size size, ThreadPool& pool) const;

 private:
  template <typename Visit>
  void along_row(Size picture, int x, int y, int count, const Visit& visit) const;

  scene::Finishing finishing_;
  Size grid_;
  double aspect_;
  std::vector<Float4> cells_;
};

// Gives the totals of a whole picture their glow.
void add_glow_to(Float4* totals, Size size, const scene::Finishing& finishing, ThreadPool& pool);
// Gives a whole picture its glow, and writes it over the pixels as dithered sRGB. They keep their alpha.
void encode_glowing(std::span<const LinearRgb> light, Size size, const scene::Finishing& finishing,
                    std::span<Rgba8> pixels, ThreadPool& pool);

}  // namespace mandelscope::colour
