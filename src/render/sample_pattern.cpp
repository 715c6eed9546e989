#include "render/sample_pattern.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mandelscope {

std::vector<glm::dvec2> sample_pattern(int count) {
  // A Fibonacci lattice, with its heights then spaced evenly. Four samples make the usual rotated grid.
  const double middle = (count - 1) / 2.0;
  std::vector<glm::dvec2> points(count);
  for (int column = 0; column < count; ++column) {
    points[column] = {(column - middle) / count, std::remainder((column - middle) * std::numbers::phi, 1.0)};
  }
  std::ranges::sort(points, {}, [](const glm::dvec2& point) { return point.y; });
  for (int row = 0; row < count; ++row) points[row].y = (row - middle) / count;
  return points;
}

}  // namespace mandelscope
