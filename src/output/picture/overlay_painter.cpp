#include "output/picture/overlay_painter.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "colour/palettes/colour_space.hpp"
#include "explain/lettering.hpp"
#include "output/picture/picture_bands.hpp"

namespace mandelscope::output {
namespace {

// Both mix in sRGB, as the window does.
void mix_into(Rgba8& pixel, Rgba8 ink, double share) {
  for (const auto part : {&Rgba8::r, &Rgba8::g, &Rgba8::b})
    pixel.*part = static_cast<std::uint8_t>(std::lround(std::lerp(pixel.*part, ink.*part, share)));
}

void mix_into(LinearRgb& pixel, Rgba8 ink, double share) {
  for (const auto& [light, code] : {std::pair(&pixel.r, ink.r), {&pixel.g, ink.g}, {&pixel.b, ink.b}})
    *light = static_cast<float>(
        colour::linear_from_srgb(std::lerp(colour::srgb_from_linear(*light), code / 255.0, share)));
}

// `at` runs from 0 to 1 on each axis.
Rgba8 interpolated(const formats::Bitmap& bitmap, glm::dvec2 at) {
  const glm::ivec2 last(bitmap.size.width - 1, bitmap.size.height - 1);
  const glm::dvec2 position = glm::clamp(at * glm::dvec2(last + 1) - 0.5, glm::dvec2(0), glm::dvec2(last));
  const glm::ivec2 low(position);
  const glm::ivec2 high = glm::min(low + 1, last);
  const auto row = [&](std::size_t y) {
    Rgba8 colour = bitmap.pixels[y * bitmap.size.width + low.x];
    mix_into(colour, bitmap.pixels[y * bitmap.size.width + high.x], position.x - low.x);
    return colour;
  };
  Rgba8 colour = row(low.y);
  mix_into(colour, row(high.y), position.y - low.y);
  colour.a = 255;
  return colour;
}

// Visits the marks, and paints each into a region's pixels.
template <typename Pixel>
struct MarkBrush {
  void operator()(const explain::Stroke& stroke) {
    const glm::dvec2 way = stroke.to - stroke.from;
    const double reach = stroke.width / 2 + 1;
    const auto paint = [&](int x, int y, glm::dvec2 at) {
      const double along =
          std::clamp(glm::dot(at - stroke.from, way) / std::max(glm::dot(way, way), 1e-12), 0.0, 1.0);
      ink(x, y, stroke.colour, stroke.width / 2 + 0.5 - glm::distance(at, stroke.from + along * way));
    };
    // The stroke is painted in short pieces of rows, since the box around a long slanting line is most of the
    // picture.
    const explain::Box box =
        explain::Box{glm::min(stroke.from, stroke.to), glm::max(stroke.from, stroke.to)}.grown(reach);
    for (int y = first_row(box); y < end_row(box); ++y) {
      const auto x_at = [&](double height, double if_level) {
        return stroke.from.x +
               way.x * (way.y == 0 ? if_level : std::clamp((height - stroke.from.y) / way.y, 0.0, 1.0));
      };
      const double above = x_at(y + 0.5 - reach, 0);
      const double below = x_at(y + 0.5 + reach, 1);
      for_each_pixel({{std::min(above, below) - reach, y}, {std::max(above, below) + reach, y + 1}}, paint);
    }
  }

  void operator()(const explain::Plate& plate) {
    const glm::dvec2 straight = plate.box.extent() / 2.0 - plate.rounding;
    for_each_pixel(plate.box.grown(1), [&](int x, int y, glm::dvec2 at) {
      const double outside = glm::length(glm::max(glm::abs(at - plate.box.middle()) - straight, 0.0));
      ink(x, y, plate.colour, plate.rounding + 0.5 - outside);
    });
  }

  void operator()(const explain::Text& text) {
    explain::rasterise(text, region, [&](int x, int y, double cover) { ink(x, y, text.colour, cover); });
  }

  void operator()(const explain::MapInset& map) {
    for_each_pixel(map.box, [&](int x, int y, glm::dvec2 at) {
      ink(x, y, interpolated(maps.front(), (at - map.box.low) / map.box.extent()), 1);
    });
    maps = maps.subspan(1);
  }

  int first_row(const explain::Box& box) const {
    return std::max(region.y, static_cast<int>(std::floor(box.low.y)));
  }
  int end_row(const explain::Box& box) const {
    return std::min(region.y + region.height, static_cast<int>(std::ceil(box.high.y)));
  }

  void for_each_pixel(const explain::Box& box, const auto& paint) const {
    const int left = std::max(region.x, static_cast<int>(std::floor(box.low.x)));
    const int right = std::min(region.x + region.width, static_cast<int>(std::ceil(box.high.x)));
    for (int y = first_row(box); y < end_row(box); ++y) {
      for (int x = left; x < right; ++x) paint(x, y, glm::dvec2(x, y) + 0.5);
    }
  }

  void ink(int x, int y, Rgba8 colour, double cover) const {
    if (cover <= 0) return;
    const std::size_t index = region.index_of(x, y);
    double share = std::min(cover, 1.0) * colour.a / 255;
    if (!alpha.empty() && share > 0) {
      const double covered = std::lerp(alpha[index], 1.0, share);
      alpha[index] = static_cast<float>(covered);
      share /= covered;
    }
    mix_into(pixels[index], colour, share);
  }

  Region region;
  std::span<Pixel> pixels;
  std::span<float> alpha;                 // empty for an opaque picture
  std::span<const formats::Bitmap> maps;  // of the marks still to come
};

}  // namespace

OverlayPainter::OverlayPainter(std::vector<explain::Mark> marks, const Progress& progress)
    : marks_(std::move(marks)) {
  constexpr double kWidestMap = 2048;  // pixels; on a larger poster it is enlarged
  for (const explain::Mark& mark : marks_) {
    const auto* map = std::get_if<explain::MapInset>(&mark);
    if (map == nullptr) continue;
    const glm::ivec2 size(map->box.extent() * std::min(1.0, kWidestMap / map->box.extent().x));
    maps_.push_back(draw_map(map->scene, {size.x, size.y}, progress));
  }
}

template <typename Pixel>
void OverlayPainter::paint_any(Region region, std::span<Pixel> pixels, std::span<float> alpha) const {
  if (pixels.empty()) return;
  MarkBrush<Pixel> brush{region, pixels, alpha, maps_};
  for (const explain::Mark& mark : marks_) std::visit(brush, mark);
}

void OverlayPainter::paint(Region region, std::span<Rgba8> pixels, std::span<float> alpha) const {
  paint_any(region, pixels, alpha);
}

void OverlayPainter::paint(Region region, std::span<LinearRgb> pixels, std::span<float> alpha) const {
  paint_any(region, pixels, alpha);
}

formats::Bitmap draw_map(const scene::Scene& scene, Size size, const Progress& progress) {
  devices::Engine engine({.backend = render::BackendKind::Cpu, .threads = 1});
  return draw_thumbnail(engine, scene, size, {progress.stop});
}

}  // namespace mandelscope::output
