#include "deep/digits/fixed_iterator.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace mandelscope::deep {
namespace {

using Sum = DigitSum;
using Digit = FixedIterator::Digit;
constexpr int kDigitBits = FixedIterator::kFormat.digit_bits;
constexpr std::int64_t kDigitMask = (std::int64_t{1} << kDigitBits) - 1;
// From this length of column on, three squares are quicker than the products (x + y)(x - y) and xy.
constexpr std::size_t kLongColumn = 7;

constexpr std::size_t digits_for(long fraction_bits) {
  constexpr long kLostBits = 8;  // to the columns that are left out
  return std::max<std::size_t>(2, static_cast<std::size_t>(fraction_bits + kLostBits) / kDigitBits + 1);
}

std::vector<Digit> fixed_digits(const BigComplex& value, std::size_t count) {
  const std::vector<std::int64_t> re = digits_of(value.re, kDigitBits, kDigitBits, count);
  const std::vector<std::int64_t> im = digits_of(value.im, kDigitBits, kDigitBits, count);
  std::vector<Digit> digits(count);
  for (std::size_t k = 0; k < count; ++k) digits[k] = Digit::of(re[k], im[k]);
  return digits;
}

// One column of the square of a real number. Its products come in equal pairs, but for the middle one.
template <std::size_t kColumn>
[[gnu::always_inline]] inline Sum column_of_square(const Digit* z, std::int64_t Digit::*part) {
  Sum sum = 0;
#pragma GCC unroll 64
  for (std::size_t k = 0; k != (kColumn + 1) / 2; ++k) sum += Sum{z[k].*part} * (z[kColumn - k].*part);
  sum += sum;
  if (kColumn % 2 == 0) sum += Sum{z[kColumn / 2].*part} * (z[kColumn / 2].*part);
  return sum;
}

// Works from that column up to the first, with the carries from below. Column k of the square belongs to
// digit k + 1, which no column that is still to come reads, so z changes in place.
template <std::size_t kColumn>
void square_from(Digit* z, const Digit* constant, Sum re, Sum im) {
  re += constant[kColumn + 1].re;
  im += constant[kColumn + 1].im;
  if constexpr (kColumn < kLongColumn) {
#pragma GCC unroll 8
    for (std::size_t k = 0; k <= kColumn; ++k) {
      const Digit& other = z[kColumn - k];
      re += Sum{z[k].sum} * (other.re - other.im);
      im += Sum{z[k].re} * (other.im + other.im);
    }
  } else {
    const Sum xx = column_of_square<kColumn>(z, &Digit::re);
    const Sum yy = column_of_square<kColumn>(z, &Digit::im);
    re += xx - yy;
    im += column_of_square<kColumn>(z, &Digit::sum) - xx - yy;
  }
  z[kColumn + 1] =
      Digit::of(static_cast<std::int64_t>(re) & kDigitMask, static_cast<std::int64_t>(im) & kDigitMask);
  re >>= kDigitBits;
  im >>= kDigitBits;
  if constexpr (kColumn > 0) {
    square_from<kColumn - 1>(z, constant, re, im);
  } else {
    z[0] = Digit::of(static_cast<std::int64_t>(re) + constant[0].re,
                     static_cast<std::int64_t>(im) + constant[0].im);
  }
}

template <std::size_t... kColumns>
constexpr auto squares_from(std::index_sequence<kColumns...> /*columns*/) {
  return std::array{&square_from<kColumns>...};
}

}  // namespace

FixedIterator::FixedIterator(const BigComplex& constant, long max_fraction_bits)
    : z_(digits_for(max_fraction_bits) + 1), constant_(fixed_digits(constant, z_.size())), used_(z_.size()) {}

void FixedIterator::step(long fraction_bits) {
  static constexpr auto kSquares = squares_from(std::make_index_sequence<digits_for(kMaxFractionBits)>());
  const std::size_t count = std::min(digits_for(fraction_bits), z_.size() - 1);
  for (; used_ < count; ++used_) z_[used_] = {};
  used_ = count;
  kSquares.at(count - 1)(z_.data(), constant_.data(), 0, 0);
}

void FixedIterator::assign(std::span<const ComplexDigit> digits) {
  for (used_ = 0; used_ < digits.size(); ++used_) z_[used_] = Digit::of(digits[used_][0], digits[used_][1]);
}

}  // namespace mandelscope::deep
