#include "explain/marks.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "explain/lettering.hpp"

namespace mandelscope::explain {
namespace {

constexpr double kEdge = 0.07;                 // of paths and dots, in ems
constexpr glm::dvec2 kLabelPadding{0.3, 0.1};  // in ems

}  // namespace

void Pen::line(glm::dvec2 from, glm::dvec2 to, double width, Rgba8 colour) {
  // Measured from the end that is nearer, since the other may be too far away to leave any digits.
  const auto reach = [&](glm::dvec2 end) {
    return std::abs(end.x - clip_.low.x) + std::abs(end.y - clip_.low.y);
  };
  if (!std::isfinite(reach(from) + reach(to))) return;
  if (reach(from) > reach(to)) std::swap(from, to);
  const glm::dvec2 way = to - from;
  double first = 0;
  double last = 1;
  for (const int axis : {0, 1}) {
    if (way[axis] == 0) {
      if (from[axis] < clip_.low[axis] || from[axis] > clip_.high[axis]) return;
      continue;
    }
    const double at_low = (clip_.low[axis] - from[axis]) / way[axis];
    const double at_high = (clip_.high[axis] - from[axis]) / way[axis];
    first = std::max(first, std::min(at_low, at_high));
    last = std::min(last, std::max(at_low, at_high));
  }
  if (first >= last) return;
  const auto within = [&](double share) { return glm::clamp(from + share * way, clip_.low, clip_.high); };
  add(Stroke{within(first), within(last), std::max(1.0, width * em_), colour});
}

void Pen::path(std::span<const glm::dvec2> positions, double width, Rgba8 colour) {
  Rgba8 shadow = kShadow;
  shadow.a = static_cast<std::uint8_t>(shadow.a * colour.a / 255);
  for (std::size_t index = 1; index < positions.size(); ++index)
    line(positions[index - 1], positions[index], width + 2 * kEdge, shadow);
  for (std::size_t index = 1; index < positions.size(); ++index)
    line(positions[index - 1], positions[index], width, colour);
}

void Pen::dot(glm::dvec2 centre, double radius, Rgba8 colour) {
  if (!clip_.holds(centre)) return;
  for (const auto& [ems, ink] : {std::pair(radius + kEdge, kShadow), {radius, colour}})
    add(Plate{Box{centre, centre}.grown(ems * em_), ems * em_, ink});
}

void Pen::plate(const Box& box) {
  constexpr double kRounding = 0.45;
  add(Plate{box, std::min(kRounding * em_, box.extent().y / 3), kPlateColour});
  taken_.push_back(box);
}

Box Pen::label_box(glm::dvec2 at, glm::dvec2 pivot, std::string_view words, double height) const {
  const glm::dvec2 extent = glm::round(glm::dvec2(width_of(words, text_height(height)), text_height(height)) +
                                       2 * em_ * kLabelPadding);
  const glm::dvec2 low = glm::round(at - pivot * extent);
  return {low, low + extent};
}

bool Pen::is_free(const Box& box) const {
  return clip_.holds(box.low) && clip_.holds(box.high) &&
         std::ranges::none_of(taken_, [&](const Box& other) { return box.overlaps(other); });
}

bool Pen::label(glm::dvec2 at, glm::dvec2 pivot, std::string words, Rgba8 colour, double height) {
  const Box box = label_box(at, pivot, words, height);
  if (!is_free(box)) return false;
  plate(box);
  add(Text{glm::round(box.low + em_ * kLabelPadding), text_height(height), colour, std::move(words)});
  return true;
}

bool Pen::label_beside(glm::dvec2 at, const std::string& words, Rgba8 colour) {
  constexpr double kGap = 0.25;
  constexpr std::array<glm::dvec2, 4> kPivots{{{0, 1}, {0, 0}, {1, 1}, {1, 0}}};
  return std::ranges::any_of(kPivots, [&](glm::dvec2 pivot) {
    return label(at + (1.0 - 2.0 * pivot) * (kGap * em_), pivot, words, colour);
  });
}

}  // namespace mandelscope::explain
