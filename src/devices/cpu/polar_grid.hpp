#pragma once

#include <cmath>
#include <vector>

#include "render/plan/task.hpp"
#include "render/polar.h"

namespace mandelscope::devices {

// The offsets of render/polar.h for a task's region, as a direction for each column and a radius for each
// row. It is empty unless the region is part of an exponential map.
class PolarGrid {
 public:
  PolarGrid() = default;
  explicit PolarGrid(const render::Task& task) {
    const Region region = task.framing.turn > 0 ? task.framing.region : Region();
    const float step = task.framing.polar_step();
    for (int x = 0; x < region.width; ++x) {
      glm::vec2& innermost = columns_.emplace_back(region.x + x + task.to_middle().x, 0);
      TO_POLAR_OFFSET(std::exp, innermost.x, innermost.y, step)
    }
    for (int y = 0; y < region.height; ++y)
      rows_.push_back(std::exp(static_cast<float>(region.y + y) * step));
  }

  glm::dvec2 offset_at(int x, int y) const { return columns_[x] * rows_[y]; }

 private:
  std::vector<glm::vec2> columns_;
  std::vector<float> rows_;
};

}  // namespace mandelscope::devices
