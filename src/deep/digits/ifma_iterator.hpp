#pragma once

#include <array>

#include "deep/digits/digits.hpp"

namespace mandelscope::deep {

// As FixedIterator, for longer numbers, on processors with AVX-512 IFMA. That adds up the high or the low
// halves of eight products of 52 bits at once.
//
// The digits have 48 bits. Only the first has a sign, and the others may be a little over the base, so all
// columns carry at once.
class IfmaIterator {
 public:
  static constexpr DigitFormat kFormat{48, 45};
  // An orbit that starts with fewer bits is quicker in a FixedIterator. Above the upper bound, a Fourier
  // transform is quicker.
  static constexpr long kLeastFractionBits = 1000;
  static constexpr long kMaxFractionBits = 6000;

  static bool is_supported();
  IfmaIterator(const BigComplex& constant, long max_fraction_bits);

  void step(long fraction_bits);
  WideComplex value() const { return value_of_digits(*this); }

  std::size_t count() const { return used_; }
  ComplexDigit digit(std::size_t index) const { return {re_[index], im_[index]}; }
  std::size_t capacity() const { return capacity_; }
  void assign(std::span<const ComplexDigit> digits);

 private:
  using Digits = std::array<std::int64_t, 128>;

  alignas(64) Digits re_{};
  Digits im_{};
  Digits constant_re_{};  // with the constant parts of a step
  Digits constant_im_{};
  std::size_t capacity_;
  std::size_t used_;
};

}  // namespace mandelscope::deep
