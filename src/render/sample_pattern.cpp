#include "render/sample_pattern.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

namespace mandelscope::render {

std::vector<glm::dvec2> sample_pattern(int count) {
  // A Fibonacci lattice, with its heights then spaced evenly. Four samples make the usual rotated grid.
  const double middle = (count - 1) / 2.0;
  std::vector<glm::dvec2> points(count);
  for (int column = 0; column < count; ++column) {
    points[column] = {(column - middle) / count, std::remainder((column - middle) * std::numbers::phi, 1.0)};
  }
  std::ranges::sort(points, {}, [](const glm::dvec2& point) { return point.y; });
  for (int row = 0; row < count; ++row) points[row].y = (row - middle) / count;
  // Each next point is the farthest from those before it.
  std::vector<std::pair<double, glm::dvec2>> waiting;
  waiting.reserve(points.size());
  for (const glm::dvec2 point : points) waiting.emplace_back(2 - glm::length(point), point);
  for (glm::dvec2& next : points) {
    const auto farthest = std::ranges::max_element(waiting, {}, [](const auto& each) { return each.first; });
    next = farthest->second;
    waiting.erase(farthest);
    for (auto& [gap, point] : waiting)
      gap = std::min(gap, glm::length(point - next - glm::round(point - next)));
  }
  return points;
}

// Sobol's sequence in two dimensions. The last bit is set, since 0 would mean no scatter.
std::uint32_t scatter_of(int index) {
  std::uint32_t place = 1;
  for (std::uint32_t across = 0x8000, down = 0x8000; index != 0; index /= 2, across /= 2, down ^= down / 2) {
    if (index % 2 != 0) place ^= across << 16 | down;
  }
  return place;
}

}  // namespace mandelscope::render
