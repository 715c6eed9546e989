#include "output/picture/raw_channels.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <numbers>

namespace mandelscope {
namespace {

// The change of the escape value per sample, from those neighbours that exist and escaped.
double slope(const Sample* before, const Sample& here, const Sample* after) {
  const bool has_before = before != nullptr && before->escaped();
  const bool has_after = after != nullptr && after->escaped();
  const double rise =
      (has_after ? *after : here).escape_value() - (has_before ? *before : here).escape_value();
  return has_before && has_after ? rise / 2 : rise;
}

RawPixel raw_pixel(std::span<const Sample> samples, Size size, int x, int y) {
  const Sample* here = &samples[static_cast<std::size_t>(y) * size.width + x];
  if (!here->escaped()) return {};
  const glm::dvec2 gradient(
      slope(x > 0 ? here - 1 : nullptr, *here, x + 1 < size.width ? here + 1 : nullptr),
      slope(y > 0 ? here - size.width : nullptr, *here, y + 1 < size.height ? here + size.width : nullptr));
  // The escape value is -log2 of the potential G, up to a constant, and the distance is about G / |grad G|.
  const double steepness = glm::dot(gradient, gradient) * std::numbers::ln2;
  const glm::vec2 distance(steepness > 0 ? -gradient / steepness : gradient);
  return {here->count(), static_cast<float>(here->fraction()), distance.x, distance.y};
}

}  // namespace

std::vector<RawPixel> raw_channels(std::span<const Sample> samples, Size size, ThreadPool& pool) {
  std::vector<RawPixel> pixels(size.area());
  pool.for_each(size.height, [&](std::size_t y) {
    for (int x = 0; x < size.width; ++x) {
      pixels[y * size.width + x] = raw_pixel(samples, size, x, static_cast<int>(y));
    }
  });
  return pixels;
}

}  // namespace mandelscope
