#pragma once

#include <cstdint>
#include <vector>

#include "numeric/big_float.hpp"

namespace mandelscope::deep {

// z <- z^2 + c in fixed point, for short numbers, with a precision that may change at every step.
//
// The digits have 57 bits. The spare ones hold signs and sums, so a step has no branch and one pass of
// carries.
class FixedIterator {
 public:
  static constexpr int kDigitBits = 57;
  // From here on a Fourier transform is quicker.
  static constexpr long kMaxFractionBits = 4000;
  // The most that |c| may be, and |z| before a step.
  static constexpr double kMaxModulus = 4;

  FixedIterator(const BigComplex& start, const BigComplex& constant, long max_fraction_bits);

  // The new z is right to about that many bits after the point.
  void step(long fraction_bits);

  WideComplex value() const {
    constexpr double kUnit = 0x1p-57;
    const WideComplex z(static_cast<double>(z_[0].re) + static_cast<double>(z_[1].re) * kUnit,
                        static_cast<double>(z_[0].im) + static_cast<double>(z_[1].im) * kUnit, -kDigitBits);
    return z.exponent > -kDigitBits ? z : small_value();
  }

  struct Digit {
    std::int64_t re;
    std::int64_t im;
    std::int64_t sum;  // since 2xy = (x + y)^2 - x^2 - y^2, and a square takes half the products
  };

 private:
  WideComplex small_value() const;

  // The most significant first: z is the sum of z_[k] * 2^(-57 (k + 1)).
  std::vector<Digit> z_;
  std::vector<Digit> constant_;
  std::size_t used_;
};

}  // namespace mandelscope::deep
