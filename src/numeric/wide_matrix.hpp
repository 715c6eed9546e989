#pragma once

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "numeric/wide.hpp"

namespace mandelscope {

// values * 2^exponent: a linear map of the plane, with range enough for any zoom. The largest value is in [1,
// 2).
struct WideMatrix {
  glm::dmat2 values{0.0};
  int exponent = kZeroExponent;

  WideMatrix() = default;
  explicit WideMatrix(const glm::dmat2& matrix, int scale = 0) {
    const int shift = exponent_of(std::max(
        {std::abs(matrix[0].x), std::abs(matrix[0].y), std::abs(matrix[1].x), std::abs(matrix[1].y)}));
    if (shift == -1023 || scale + shift <= kZeroExponent) return;
    values = matrix * power_of_two(-shift);
    exponent = std::min(scale + shift, -kZeroExponent);
  }
  static WideMatrix identity() { return WideMatrix(glm::dmat2(1.0)); }
  // The map that multiplies by that number.
  static WideMatrix of(const WideComplex& factor) {
    return WideMatrix({factor.re, factor.im, -factor.im, factor.re}, factor.exponent);
  }

  bool is_zero() const { return exponent == kZeroExponent; }
  // log2 of the most and of the least that it lengthens any vector.
  double log2_norm() const { return is_zero() ? kZeroExponent : exponent + std::log2(largest_stretch()); }
  double log2_least_stretch() const {
    return std::max<double>(2 * log2_scale() - log2_norm(), kZeroExponent);
  }
  // The mean of the logarithms of its two stretches.
  double log2_scale() const {
    const double area = std::abs(glm::determinant(values));
    return area == 0 ? kZeroExponent : exponent + std::log2(area) / 2;
  }
  // log2 of the factor by which repeating it lengthens vectors in the long run.
  double log2_spectral_radius() const {
    const double half_trace = (values[0].x + values[1].y) / 2;
    const double gap = half_trace * half_trace - glm::determinant(values);
    return gap < 0 ? log2_scale() : exponent + std::log2(std::abs(half_trace) + std::sqrt(gap));
  }

 private:
  double largest_stretch() const {
    const auto length = [](double x, double y) { return std::sqrt(x * x + y * y); };
    return (length(values[0].x + values[1].y, values[0].y - values[1].x) +
            length(values[0].x - values[1].y, values[0].y + values[1].x)) /
           2;
  }
};

inline WideMatrix operator*(const WideMatrix& a, const WideMatrix& b) {
  return WideMatrix(a.values * b.values, a.exponent + b.exponent);
}

inline WideMatrix operator+(const WideMatrix& a, const WideMatrix& b) {
  const int unit = std::max(a.exponent, b.exponent);
  return WideMatrix(a.values * power_of_two(a.exponent - unit) + b.values * power_of_two(b.exponent - unit),
                    unit);
}

// The vector that `map` takes to `image`. The map must not be singular.
inline WideComplex preimage(const WideMatrix& map, const WideComplex& image) {
  const glm::dvec2 vector = glm::inverse(map.values) * glm::dvec2(image.re, image.im);
  return {vector.x, vector.y, image.exponent - map.exponent};
}

}  // namespace mandelscope
