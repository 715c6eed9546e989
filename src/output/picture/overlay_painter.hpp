#pragma once

#include <span>
#include <vector>

#include "base/progress.hpp"
#include "explain/marks.hpp"
#include "formats/images/small_png.hpp"

namespace mandelscope::output {

// Draws marks over a picture of any size, some rows at a time.
class OverlayPainter {
 public:
  // Renders the maps among them.
  OverlayPainter(std::vector<explain::Mark> marks, const Progress& progress);

  // The pixels are those of the region, or none. So is their alpha.
  void paint(Region region, std::span<Rgba8> pixels, std::span<float> alpha = {}) const;
  void paint(Region region, std::span<LinearRgb> pixels, std::span<float> alpha = {}) const;

 private:
  template <typename Pixel>
  void paint_any(Region region, std::span<Pixel> pixels, std::span<float> alpha) const;

  std::vector<explain::Mark> marks_;
  std::vector<formats::Bitmap> maps_;  // in the order of their marks
};

// Draws an overview map, on one core.
formats::Bitmap draw_map(const scene::Scene& scene, Size size, const Progress& progress);

}  // namespace mandelscope::output
