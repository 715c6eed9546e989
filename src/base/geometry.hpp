#pragma once

#include <cstddef>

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
  bool operator==(const Region&) const = default;
};

template <typename Integer>
constexpr Integer divide_rounding_up(Integer value, Integer divisor) {
  return (value + divisor - 1) / divisor;
}

}  // namespace mandelscope
