#pragma once

#include <bit>
#include <cmath>

// The part of GLSL that the shared colouring text uses, in forms that compile to SIMD without a branch.
namespace mandelscope::colour {

struct Float4 {
  using Lanes [[gnu::vector_size(16)]] = float;

  Lanes lanes;

  Float4() = default;
  Float4(Lanes all) : lanes(all) {}
  Float4(float x, float y, float z, float w) : lanes{x, y, z, w} {}
  Float4(float each) : lanes{each, each, each, each} {}

  float operator[](int index) const { return lanes[index]; }
  friend Float4 operator+(const Float4& a, const Float4& b) { return a.lanes + b.lanes; }
  friend Float4 operator-(const Float4& a, const Float4& b) { return a.lanes - b.lanes; }
  friend Float4 operator*(const Float4& a, const Float4& b) { return a.lanes * b.lanes; }
  friend Float4 operator/(const Float4& a, const Float4& b) { return a.lanes / b.lanes; }
};

// Shared text is included in a struct that derives from this one.
struct Glsl {
  using vec4 = Float4;

  static int floatBitsToInt(float x) { return std::bit_cast<int>(x); }
  static float intBitsToFloat(int x) { return std::bit_cast<float>(x); }

  // Selects by masks, because g++ turns a chain of conditionals into jumps that it then cannot vectorise.
  static float mix(float if_false, float if_true, bool condition) {
    const int mask = -static_cast<int>(condition);
    return intBitsToFloat((floatBitsToInt(if_true) & mask) | (floatBitsToInt(if_false) & ~mask));
  }
  static float min(float a, float b) { return mix(b, a, a < b); }
  static float max(float a, float b) { return mix(b, a, a > b); }
  static vec4 max(const vec4& a, const vec4& b) { return a.lanes > b.lanes ? a.lanes : b.lanes; }
  static float clamp(float x, float low, float high) { return min(max(x, low), high); }
  static float abs(float x) { return std::fabs(x); }
  static float sqrt(float x) { return std::sqrt(x); }
  static float floor(float x) { return std::floor(x); }
};

}  // namespace mandelscope::colour
