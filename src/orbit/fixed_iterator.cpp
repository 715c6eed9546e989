#include "orbit/fixed_iterator.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "orbit/digits.hpp"

namespace mandelscope {
namespace {

__extension__ using Sum = __int128;
using Digit = FixedIterator::Digit;
constexpr int kDigitBits = FixedIterator::kDigitBits;
constexpr std::int64_t kDigitMask = (std::int64_t{1} << kDigitBits) - 1;
constexpr std::size_t kLongestUnrolled = 12;

std::size_t digits_for(long fraction_bits) {
  constexpr long kLostBits = 6;  // to the columns that are left out
  return std::max<std::size_t>(2, static_cast<std::size_t>(fraction_bits + kLostBits) / kDigitBits + 1);
}

std::vector<Digit> fixed_digits(const BigComplex& value, std::size_t count) {
  const std::vector<std::int64_t> re = digits_of(value.re, kDigitBits, kDigitBits, count);
  const std::vector<std::int64_t> im = digits_of(value.im, kDigitBits, kDigitBits, count);
  std::vector<Digit> digits(count);
  for (std::size_t k = 0; k < count; ++k) digits[k] = {re[k], im[k]};
  return digits;
}

// Adds one column of z^2 to the sums. For two digits a and b, ab takes three products, and ba is the same.
[[gnu::always_inline]] inline void add_column(const Digit* z, std::size_t column, Sum& re, Sum& im) {
  Sum xx = 0;
  Sum yy = 0;
  Sum both = 0;
#pragma GCC unroll 6
  for (std::size_t k = 0; 2 * k < column; ++k) {
    const Digit a = z[k];
    const Digit b = z[column - k];
    xx += Sum{a.re} * b.re;
    yy += Sum{a.im} * b.im;
    both += Sum{a.re + a.im} * (b.re + b.im);
  }
  re += 2 * (xx - yy);
  im += 2 * (both - xx - yy);
  if (column % 2 != 0) return;
  const Digit middle = z[column / 2];
  re += Sum{middle.re + middle.im} * (middle.re - middle.im);
  im += Sum{middle.re} * (2 * middle.im);
}

// Column k of the square belongs to digit k + 1, which no lower column reads, so z changes in place.
[[gnu::always_inline]] inline void finish_digit(Digit* z, const Digit* constant, std::size_t column,
                                                std::size_t count, Sum& re, Sum& im) {
  add_column(z, column, re, im);
  if (column + 1 < count) {
    re += constant[column + 1].re;
    im += constant[column + 1].im;
    z[column + 1] = {static_cast<std::int64_t>(re) & kDigitMask, static_cast<std::int64_t>(im) & kDigitMask};
  }
  re >>= kDigitBits;
  im >>= kDigitBits;
  if (column == 0) {
    z[0] = {static_cast<std::int64_t>(re) + constant[0].re, static_cast<std::int64_t>(im) + constant[0].im};
  }
}

template <std::size_t kCount>
void step_unrolled(Digit* z, const Digit* constant) {
  Sum re = 0;
  Sum im = 0;
#pragma GCC unroll 12
  for (std::size_t done = 0; done != kCount; ++done) {
    finish_digit(z, constant, kCount - 1 - done, kCount, re, im);
  }
}

template <std::size_t... kCounts>
constexpr auto unrolled_steps(std::index_sequence<kCounts...> /*counts*/) {
  return std::array{&step_unrolled<kCounts>...};
}

}  // namespace

FixedIterator::FixedIterator(const BigComplex& start, const BigComplex& constant, long max_fraction_bits)
    : z_(fixed_digits(start, digits_for(max_fraction_bits))),
      constant_(fixed_digits(constant, z_.size())),
      used_(z_.size()) {}

void FixedIterator::step(long fraction_bits) {
  static constexpr auto kUnrolled = unrolled_steps(std::make_index_sequence<kLongestUnrolled + 1>());
  const std::size_t count = std::min(digits_for(fraction_bits), z_.size());
  for (; used_ < count; ++used_) z_[used_] = {};
  used_ = count;
  if (count <= kLongestUnrolled) return kUnrolled[count](z_.data(), constant_.data());
  Sum re = 0;
  Sum im = 0;
  for (std::size_t column = count; column-- > 0;) {
    finish_digit(z_.data(), constant_.data(), column, count, re, im);
  }
}

WideComplex FixedIterator::small_value() const {
  const auto is_short = [](Sum part) { return -kDigitMask < part && part < kDigitMask; };
  Sum re = 0;
  Sum im = 0;
  std::size_t taken = 0;
  for (; taken < used_ && is_short(re) && is_short(im); ++taken) {
    re = re * (kDigitMask + 1) + z_[taken].re;
    im = im * (kDigitMask + 1) + z_[taken].im;
  }
  return {static_cast<double>(re), static_cast<double>(im), -kDigitBits * static_cast<int>(taken)};
}

}  // namespace mandelscope
