#pragma once

#include <complex>
#include <memory>
#include <vector>

#include "numeric/big_float.hpp"

namespace mandelscope::deep {

// z <- z^2 + c in fixed point, for long numbers, with a precision that may change at every step.
//
// With complex digits, z^2 is one convolution: a Fourier transform, a square and the inverse transform.
class FftIterator {
 public:
  // |c|, and |z| before a step, must stay below 2^15.
  FftIterator(const BigComplex& start, const BigComplex& constant, long max_fraction_bits);
  FftIterator(FftIterator&&) noexcept;
  ~FftIterator();

  // The new z is right to about that many bits after the point.
  void step(long fraction_bits);
  WideComplex value() const;

 private:
  using Digits = std::vector<std::complex<double>>;
  class Transform;

  std::size_t digits_for(long fraction_bits) const;
  // z becomes `addend` plus the `count` columns that start at digit `offset`, in digits of either sign.
  void carry(const Digits& addend, std::size_t length, const std::complex<double>* columns,
             std::size_t offset, std::size_t count);

  int digit_bits_;
  // Whole numbers: z is the sum of z_[k] * 2^(-digit_bits_ k). Those outside first_ to end_ count as zero.
  Digits z_;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
  Digits constant_;
  std::size_t constant_end_ = 0;
  std::unique_ptr<Transform> transform_;
};

}  // namespace mandelscope::deep
