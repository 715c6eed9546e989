#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "deep/digits/digits.hpp"

namespace mandelscope::deep {

// z <- z^2 + c in fixed point, for short numbers, with a precision that may change at every step.
//
// The digits have 57 bits. The spare ones hold signs and sums, so a step has no branch and one pass of
// carries.
class FixedIterator {
 public:
  static constexpr DigitFormat kFormat{57, 57};
  // From this many bits on, a Fourier transform is quicker.
  static constexpr long kMaxFractionBits = 2000;
  // The most that |c| may be, and |z| before a step.
  static constexpr double kMaxModulus = 4;

  // z starts at zero.
  FixedIterator(const BigComplex& constant, long max_fraction_bits);

  // The new z is right to about that many bits after the point.
  void step(long fraction_bits);

  WideComplex value() const { return value_of_digits(*this); }

  // The digits of z.
  std::size_t count() const { return used_; }
  ComplexDigit digit(std::size_t index) const { return {z_[index].re, z_[index].im}; }
  std::size_t capacity() const { return z_.size(); }
  void assign(std::span<const ComplexDigit> digits);

  struct Digit {
    std::int64_t re;
    std::int64_t im;
    std::int64_t sum;  // since 2xy = (x + y)^2 - x^2 - y^2, and a square takes half the products

    static Digit of(std::int64_t re, std::int64_t im) { return {re, im, re + im}; }
  };

 private:
  // The most significant first: z is the sum of z_[k] * 2^(-57 (k + 1)).
  std::vector<Digit> z_;
  std::vector<Digit> constant_;
  std::size_t used_;
};

}  // namespace mandelscope::deep
