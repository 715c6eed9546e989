#include "scene/view/lens.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "numeric/half_angle.h"
#include "scene/view/limits.hpp"

namespace mandelscope::scene {
namespace {

namespace text {
using Number = double;
using std::exp, std::floor, std::log, std::max, std::min, std::sqrt;
#define ATAN2 std::atan2
#define AS(type, value) static_cast<type>(value)
#define STRUCT(name) struct name
#define FUNCTION inline
#include "scene/warp.h"
// This must come after scene/warp.h, which it inverts.
#include "scene/unwarp.h"
#undef ATAN2
#undef AS
#undef STRUCT
#undef FUNCTION
}  // namespace text

// A strip's right edge is this many octaves inside the circle that touches the flat view's top and bottom.
constexpr double kStripOctaves = 4;
// The longest section of a strip, in picture heights and so in turns. Its offsets span 36 octaves, which
// leaves a double the digits for its pixels.
constexpr int kLongestSection = 4;
// Keeps the square of an offset within a float's range.
constexpr double kLog2LongestOffset = 56;

glm::dvec2 vector_of(text::Pair pair) {
  return {pair.x, pair.y};
}

text::Pair pair_of(glm::dvec2 vector) {
  return {vector.x, vector.y};
}

}  // namespace

Lens::Lens(const View& view, Size size, std::optional<int> section_end)
    : rules_{.form = static_cast<int>(view.warp.form),
             .mirrors = view.warp.mirrors,
             .scale = 1,
             .reach = static_cast<float>(std::exp2(kLog2LongestOffset))},
      origin_(centre_of(size)) {
  constexpr double kPi = std::numbers::pi;
  const double half = size.height / 2.0;
  if (view.tilt > 0) {
    rules_.form = FORM_GROUND;
    rules_.tilt_cosine = static_cast<float>(std::cos(glm::radians(view.tilt)));
    rules_.tilt_slope = static_cast<float>(std::sin(glm::radians(view.tilt)) / (kCameraDistance * half));
  }
  if (view.tilt > 0 || view.warp.form == Form::Flat) return;

  // The lengths below are in flat pixels. Every form but the flat one reaches towards infinity, and stops at
  // the edge of the plane.
  const double log2_reach =
      std::log2(kMaxCoordinate) - log2_pixel_size(view, size) -
      std::log2(std::max(glm::length(view.transform[0]), glm::length(view.transform[1])));
  double log2_scale = std::log2(half);
  double log2_finest = 0;
  if (view.warp.form == Form::Inversion) {
    log2_scale *= 2;
    log2_finest = 2 * std::log2(half / glm::length(origin_));
  } else if (view.warp.form == Form::Strip) {
    rules_.step_x = rules_.step_y = static_cast<float>(kPi / half);
    origin_.x = section_end.value_or(size.width);
    log2_scale =
        std::min(log2_scale - kStripOctaves + (size.width - origin_.x) * kPi / half / std::numbers::ln2,
                 log2_reach + 1);
    log2_finest = log2_scale + std::log2(kPi / half);
  } else {
    rules_.step_x = static_cast<float>(2 * kPi / size.width);
    rules_.step_y = static_cast<float>(kPi / size.height);
    log2_finest = std::log2(half / 2 * std::min(rules_.step_x, rules_.step_y));
  }
  octaves_ = static_cast<int>(std::ceil(-log2_finest));
  rules_.scale = static_cast<float>(std::exp2(log2_scale + octaves_));
  rules_.reach = static_cast<float>(std::exp2(std::min(log2_reach + octaves_, kLog2LongestOffset)));
}

glm::dvec2 Lens::offset_at(glm::dvec2 pixel) const {
  return vector_of(text::warped(rules_, pixel.x, pixel.y).offset);
}

glm::dmat2 Lens::slope_at(glm::dvec2 pixel) const {
  const text::Warped at = text::warped(rules_, pixel.x, pixel.y);
  return {vector_of(at.right), vector_of(at.down)};
}

glm::dvec2 Lens::distance_at(glm::dvec2 pixel, glm::dvec2 distance) const {
  return vector_of(text::warped_distance(text::warped(rules_, pixel.x, pixel.y), pair_of(distance)));
}

glm::dvec2 Lens::direction_at(glm::dvec2 pixel, glm::dvec2 direction) const {
  return vector_of(text::shown_direction(rules_, pixel.x, pixel.y, pair_of(direction)));
}

std::optional<glm::dvec2> Lens::pixel_of(glm::dvec2 offset) const {
  constexpr double kRounding = 1e-6;
  const glm::dvec2 in_wedge =
      vector_of(text::folded(pair_of(offset), text::fold_at(rules_, pair_of(offset))));
  if (glm::distance(in_wedge, offset) > kRounding * glm::length(offset) || offset.y * rules_.tilt_slope >= 1)
    return std::nullopt;
  return vector_of(text::unformed(rules_, pair_of(offset)));
}

std::vector<Region> sections_of(const View& view, Size size) {
  constexpr int kAlignment = 8;  // that of a picture's tiles
  const int longest = kLongestSection * size.height;
  if (view.warp.form != Form::Strip || size.width <= longest) return {Region::whole(size)};
  const int width = std::max(1, longest / kAlignment) * kAlignment;
  std::vector<Region> sections;
  for (int x = 0; x < size.width; x += width)
    sections.push_back({x, 0, std::min(width, size.width - x), size.height});
  return sections;
}

glm::dvec2 PictureMap::operator()(glm::dvec2 position) const {
  if (!lenses) return flat(position);
  const auto& [from, to, between] = *lenses;
  return to.origin() + vector_of(text::carried(from.rules(), to.rules(), pair_of(between.linear[0]),
                                               pair_of(between.linear[1]), pair_of(between.shift),
                                               pair_of(position - from.origin())));
}

PictureMap picture_map(const View& from, Size from_size, const View& to, Size to_size) {
  PictureMap map{position_map(from, from_size, to, to_size)};
  if ((from.is_flat() && to.is_flat()) || (from_size == to_size && from == to)) return map;
  const Lens first(from, from_size);
  const Lens second(to, to_size);
  map.lenses = {first,
                second,
                {map.flat.linear * std::exp2(second.octaves() - first.octaves()),
                 (map.flat(centre_of(from_size)) - centre_of(to_size)) * std::exp2(second.octaves())}};
  return map;
}

}  // namespace mandelscope::scene
