#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace mandelscope {

struct Size {
  int width = 0;
  int height = 0;

  std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
  bool operator==(const Size&) const = default;
};

// A rectangle of pixels, counted from the top left.
struct Region {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  static Region whole(Size size) { return {0, 0, size.width, size.height}; }
  Size size() const { return {width, height}; }
  // Where the picture's pixel (column, row) is among the region's own, which lie row by row.
  std::size_t index_of(int column, int row) const {
    return static_cast<std::size_t>(row - y) * width + (column - x);
  }
  bool operator==(const Region&) const = default;
};

// The region with a margin around it, as far as the picture reaches.
inline Region grown(Region region, int margin, Size picture) {
  const int x = std::max(0, region.x - margin);
  const int y = std::max(0, region.y - margin);
  return {x, y, std::min(picture.width, region.x + region.width + margin) - x,
          std::min(picture.height, region.y + region.height + margin) - y};
}

// Appends a block to runs of blocks. One that continues the last run to the right only makes that longer.
inline void append_to_runs(std::vector<Region>& runs, Region block) {
  if (!runs.empty() && runs.back().y == block.y && runs.back().x + runs.back().width == block.x) {
    runs.back().width += block.width;
  } else {
    runs.push_back(block);
  }
}

template <typename Integer>
constexpr Integer divide_rounding_up(Integer value, Integer divisor) {
  return (value + divisor - 1) / divisor;
}

}  // namespace mandelscope
