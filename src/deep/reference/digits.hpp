#pragma once

#include <gmpxx.h>

#include <cstdint>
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

}  // namespace mandelscope::deep
