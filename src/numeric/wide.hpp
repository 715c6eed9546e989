#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace mandelscope {

// The exponent of zero: below every real one, yet safe to add to itself a few times.
inline constexpr int kZeroExponent = -(1 << 28);

// 2^exponent; 0 below the normal doubles, and 2^1023 above them.
inline double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(std::clamp(exponent + 1023, 0, 2046)) << 52);
}

// floor(log2 |value|) for a normal double.
inline int exponent_of(double value) {
  return static_cast<int>((std::bit_cast<std::uint64_t>(value) >> 52) & 0x7ff) - 1023;
}

// (re + i im) * 2^exponent: a double's digits, with range enough for any zoom. The larger part is in [1, 2).
struct WideComplex {
  double re = 0;
  double im = 0;
  int exponent = kZeroExponent;

  WideComplex() = default;
  WideComplex(double real, double imaginary, int scale = 0) {
    const int shift = exponent_of(std::max(std::abs(real), std::abs(imaginary)));
    if (shift == -1023 || scale + shift <= kZeroExponent) return;
    re = real * power_of_two(-shift);
    im = imaginary * power_of_two(-shift);
    exponent = std::min(scale + shift, -kZeroExponent);
  }

  bool is_zero() const { return exponent == kZeroExponent; }
  // The parts in units of 2^unit. They underflow to zero.
  double real(int unit = 0) const { return re * power_of_two(exponent - unit); }
  double imag(int unit = 0) const { return im * power_of_two(exponent - unit); }
  double log2_abs() const {
    return is_zero() ? kZeroExponent : exponent + 0.5 * std::log2(re * re + im * im);
  }
  WideComplex times_power_of_two(int shift) const { return {re, im, exponent + shift}; }
  bool operator==(const WideComplex&) const = default;

  // The real number 2^log2_value.
  static WideComplex from_log2(double log2_value) {
    const double whole = std::floor(log2_value);
    return {std::exp2(log2_value - whole), 0, static_cast<int>(whole)};
  }
};

inline WideComplex operator+(const WideComplex& a, const WideComplex& b) {
  const int unit = std::max(a.exponent, b.exponent);
  return {a.real(unit) + b.real(unit), a.imag(unit) + b.imag(unit), unit};
}

inline WideComplex operator-(const WideComplex& a) {
  return {-a.re, -a.im, a.exponent};
}

inline WideComplex operator-(const WideComplex& a, const WideComplex& b) {
  return a + -b;
}

inline WideComplex operator*(const WideComplex& a, const WideComplex& b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re, a.exponent + b.exponent};
}

// The divisor must not be zero.
inline WideComplex operator/(const WideComplex& a, const WideComplex& b) {
  const double inverse = 1 / (b.re * b.re + b.im * b.im);
  return {(a.re * b.re + a.im * b.im) * inverse, (a.im * b.re - a.re * b.im) * inverse,
          a.exponent - b.exponent};
}

}  // namespace mandelscope
