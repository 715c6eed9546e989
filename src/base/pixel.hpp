#pragma once

#include <cstdint>

namespace mandelscope {

// sRGB, as files and screens take it.
struct Rgba8 {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  bool operator==(const Rgba8&) const = default;
};

// Linear light with sRGB primaries, from 0 to 1.
struct LinearRgb {
  float r = 0;
  float g = 0;
  float b = 0;

  bool operator==(const LinearRgb&) const = default;
};

}  // namespace mandelscope
