#pragma once

#include <gmpxx.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "numeric/big_float.hpp"

namespace mandelscope::deep {

// A number in `count` digits of `digit_bits` bits, the most significant first. The first is signed, holds all
// that is above it, and has `first_fraction_bits` after the point; the others are not negative.
inline std::vector<std::int64_t> digits_of(BigFloat value, int first_fraction_bits, int digit_bits,
                                           std::size_t count) {
  const mp_bitcnt_t rest_bits = (count - 1) * digit_bits;
  mpfr_mul_2ui(value.get(), value.get(), first_fraction_bits + rest_bits, MPFR_RNDN);
  mpz_class whole;
  mpfr_get_z(whole.get_mpz_t(), value.get(), MPFR_RNDN);
  const mpz_class first = whole >> rest_bits;
  // A one in front keeps leading zeros in their places.
  const mpz_class rest = whole - ((first - 1) << rest_bits);
  std::vector<std::int64_t> digits(count);
  mpz_export(digits.data(), nullptr, 1, sizeof(std::int64_t), 0, 64 - digit_bits, rest.get_mpz_t());
  digits.front() = sgn(first) * static_cast<std::int64_t>(mpz_getlimbn(first.get_mpz_t(), 0));
  return digits;
}

__extension__ using DigitSum = __int128;
using ComplexDigit = std::array<std::int64_t, 2>;

// The layout of numbers in fixed point, as digits_of gives them.
struct DigitFormat {
  int digit_bits;
  int first_fraction_bits;

  // The bits after the point, up to the last of that digit.
  constexpr int fraction_bits(std::size_t index) const {
    return first_fraction_bits + digit_bits * static_cast<int>(index);
  }
};

// The value of an iterator in fixed point. Mostly its first two digits have a double's bits.
template <typename Iterator>
WideComplex value_of_digits(const Iterator& z) {
  constexpr DigitFormat kFormat = Iterator::kFormat;
  constexpr std::int64_t kBase = std::int64_t{1} << kFormat.digit_bits;
  const auto leading = [&](int part) {
    return static_cast<double>(z.digit(0)[part]) +
           static_cast<double>(z.digit(1)[part]) / static_cast<double>(kBase);
  };
  const WideComplex value(leading(0), leading(1), -kFormat.first_fraction_bits);
  if (value.exponent >= 57 - kFormat.fraction_bits(1)) [[likely]]
    return value;

  const auto is_short = [](DigitSum part) { return -(DigitSum{1} << 57) < part && part < DigitSum{1} << 57; };
  DigitSum re = 0;
  DigitSum im = 0;
  std::size_t taken = 0;
  for (; taken < z.count() && is_short(re) && is_short(im); ++taken) {
    re = re * kBase + z.digit(taken)[0];
    im = im * kBase + z.digit(taken)[1];
  }
  return {static_cast<double>(re), static_cast<double>(im), -kFormat.fraction_bits(taken - 1)};
}

}  // namespace mandelscope::deep
