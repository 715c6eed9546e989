#include "output/picture/band_colours.hpp"

#include <algorithm>
#include <cmath>

#include "colour/paint/paint_loops.hpp"
#include "colour/palettes/colour_space.hpp"

namespace mandelscope::output {
namespace {

template <typename Pixel>
void keep_as_read(const PaintedTile& tile, Region band, std::vector<Pixel>& plane, const auto& read) {
  if (plane.empty()) return;
  if (tile.computed == band) return read(plane);
  std::vector<Pixel> pixels(tile.computed.size().area());
  read(pixels);
  copy_region(tile.kept, pixels.data(), tile.computed, plane, band);
}

std::vector<LinearRgb> light_on(render::Canvas* canvas, Size size) {
  std::vector<LinearRgb> light(canvas != nullptr ? size.area() : 0);
  if (canvas != nullptr) canvas->read_linear(light);
  return light;
}

// Rounding must leave what is clear quite clear, and what is opaque quite opaque.
float alpha_between(LinearRgb on_black, LinearRgb on_green) {
  constexpr float kRounding = 1e-5F;
  const float alpha = 1 - (on_green.g - on_black.g);
  return alpha < kRounding ? 0 : alpha > 1 - kRounding ? 1 : alpha;
}

}  // namespace

void keep_colours(const PaintedTile& tile, Band& band, ThreadPool& pool) {
  if (tile.glow == nullptr && tile.on_green == nullptr) {
    keep_as_read(tile, band.region, band.srgb,
                 [&](auto& to) { tile.canvas->read(to, tile.computed.x, tile.computed.y); });
    keep_as_read(tile, band.region, band.linear, [&](auto& to) { tile.canvas->read_linear(to); });
    return;
  }
  const std::vector<LinearRgb> light = light_on(tile.canvas, tile.computed.size());
  const std::vector<LinearRgb> on_green = light_on(tile.on_green, tile.computed.size());
  pool.for_each(tile.kept.height, [&](std::size_t line) {
    const int y = tile.kept.y + static_cast<int>(line);
    const std::size_t from = tile.computed.index_of(tile.kept.x, y);
    const std::size_t to = band.region.index_of(tile.kept.x, y);
    std::vector<colour::Float4> row(tile.kept.width);
    for (std::size_t x = 0; x < row.size(); ++x) {
      const LinearRgb own = light[from + x];
      row[x] = {own.r, own.g, own.b, on_green.empty() ? 1 : alpha_between(own, on_green[from + x])};
    }
    if (tile.glow != nullptr) tile.glow->shine_on(row, tile.picture, tile.kept.x, y);
    for (std::size_t x = 0; x < row.size(); ++x) {
      const float alpha = row[x][3];
      if (!band.alpha.empty()) band.alpha[to + x] = alpha;
      const colour::Float4 straight = row[x] * (alpha > 0 ? 1 / alpha : 0);
      row[x] = {straight[0], straight[1], straight[2], 1};
    }
    if (!band.srgb.empty())
      colour::encode_row(row.data(), std::span(band.srgb).subspan(to, row.size()), tile.kept.x, y);
    if (!band.linear.empty()) colour::average_row(row.data(), std::span(band.linear).subspan(to, row.size()));
  });
}

void flatten(Band& band, Rgba8 backing) {
  const LinearRgb behind = colour::to_linear(backing);
  for (std::size_t index = 0; index < band.alpha.size(); ++index) {
    const float alpha = band.alpha[index];
    if (alpha == 1) continue;
    const LinearRgb own = colour::to_linear(band.srgb[index]);
    band.srgb[index] = colour::to_srgb({std::lerp(behind.r, own.r, alpha), std::lerp(behind.g, own.g, alpha),
                                        std::lerp(behind.b, own.b, alpha)});
  }
  band.alpha.clear();
}

}  // namespace mandelscope::output
