#include "deep/digits/long_complex.hpp"

#include <algorithm>
#include <bit>
#include <climits>

#include "deep/digits/digits.hpp"

namespace mandelscope::deep {
namespace {

// A column is worth up to two digits more than its place. So that many come before the first, to take its
// carries, and that many more are computed after the last that counts.
constexpr int kColumnExcess = 2;

BigFloat big_of(const double* digits, int count, int digit_bits, long bits) {
  if (count == 1) return {digits[0], bits};
  const int low_count = count / 2;
  const long part_bits = static_cast<long>(count - low_count + 1) * digit_bits;
  BigFloat high = big_of(digits, count - low_count, digit_bits, part_bits);
  const BigFloat low = big_of(digits + count - low_count, low_count, digit_bits, part_bits);
  mpfr_mul_2si(high.get(), high.get(), static_cast<long>(low_count) * digit_bits, MPFR_RNDN);
  BigFloat whole(0.0, bits);
  mpfr_add(whole.get(), high.get(), low.get(), MPFR_RNDN);
  return whole;
}

}  // namespace

void LongComplex::assign(DigitRun digits, int first) {
  const auto is_zero_at = [&](int index) { return digits.re[index] == 0 && digits.im[index] == 0; };
  int begin = 0;
  int end = digits.count;
  while (begin < end && is_zero_at(begin)) ++begin;
  while (begin < end && is_zero_at(end - 1)) --end;
  first_ = first + begin;
  count_ = std::max(0, end - begin);
  const std::size_t part_words = count_ + 2 * kDigitPadding;
  if (words_.size() < 2 * part_words) words_.assign(2 * (part_words + kDigitPadding), 0);
  std::fill_n(std::copy_n(digits.re + begin, count_, &words_[kDigitPadding]), kDigitPadding, 0);
  std::fill_n(std::copy_n(digits.im + begin, count_, &words_[words_.size() / 2 + kDigitPadding]),
              kDigitPadding, 0);
}

// Even if all digits are alike, a column stays below 2^49.
int LongArithmetic::digit_bits_for(long bits) {
  const auto count_bits = static_cast<int>(std::bit_width(static_cast<unsigned long>(bits) / 16 + 8));
  return std::min(kUsualDigitBits, (50 - count_bits) / 2);
}

Columns LongArithmetic::open_columns(int first, int count) {
  first_column_ = first - kColumnExcess;
  const std::size_t part_words = count + kColumnExcess + kDigitPadding;
  if (words_.size() < 2 * part_words) words_.resize(2 * part_words);
  std::fill_n(words_.data(), 2 * part_words, 0);
  columns_ = {words_.data(), words_.data() + part_words, count + kColumnExcess};
  products_.clear();
  return {columns_.re + kColumnExcess, columns_.im + kColumnExcess, count};
}

void LongArithmetic::close_columns(LongComplex& result) {
  carry_into(result, first_column_ + columns_.count);
}

void LongArithmetic::carry_into(LongComplex& result, int last_kept) {
  convolver_.add_and_carry(products_, columns_, digit_bits_);
  result.assign({columns_.re, columns_.im, std::min(columns_.count, last_kept + 1 - first_column_)},
                first_column_);
}

void LongArithmetic::sum(LongComplex& result, std::span<const LongProduct> products,
                         const LongComplex* addend, double log2_error) {
  const int last_kept = static_cast<int>(std::floor(-log2_error / digit_bits_)) + 2;
  const int last_column = last_kept + kColumnExcess - 1;
  const auto counts = [&](const LongProduct& product) {
    return !product.x->is_zero() && !product.y->is_zero() &&
           product.x->first() + product.y->first() <= last_column;
  };
  if (addend != nullptr && (addend->is_zero() || addend->first() > last_column)) addend = nullptr;
  int first = addend != nullptr ? addend->first() : last_column + 1;
  int end = addend != nullptr ? first + addend->count() : INT_MIN;
  for (const LongProduct& product : products) {
    if (!counts(product)) continue;
    const int begin = product.x->first() + product.y->first();
    first = std::min(first, begin);
    end = std::max(end, begin + product.x->count() + product.y->count() - 1);
  }
  end = std::clamp(end, first, last_column + 1);

  const Columns columns = open_columns(first, end - first);
  if (addend != nullptr) {
    const int count = std::min(addend->count(), end - addend->first());
    std::copy_n(addend->digits().re, count, columns.re + (addend->first() - first));
    std::copy_n(addend->digits().im, count, columns.im + (addend->first() - first));
  }
  for (const LongProduct& product : products) {
    if (!counts(product)) continue;
    products_.push_back({product.x->digits(), product.y->digits(),
                         product.x->first() + product.y->first() - first_column_, product.weight});
  }
  carry_into(result, last_kept);
}

LongComplex LongArithmetic::from_big(const BigComplex& value, long fraction_bits) {
  const int count = static_cast<int>(fraction_bits / digit_bits_) + 4;
  const Columns columns = open_columns(0, count);
  std::ranges::copy(digits_of(value.re, 0, digit_bits_, count), columns.re);
  std::ranges::copy(digits_of(value.im, 0, digit_bits_, count), columns.im);
  LongComplex result;
  close_columns(result);
  return result;
}

BigComplex LongArithmetic::to_big(const LongComplex& value) const {
  const long bits = std::max(64L, static_cast<long>(value.count() + 1) * digit_bits_);
  if (value.is_zero()) return {WideComplex(), bits};
  BigComplex big(big_of(value.digits().re, value.count(), digit_bits_, bits),
                 big_of(value.digits().im, value.count(), digit_bits_, bits));
  const long shift = -static_cast<long>(value.first() + value.count() - 1) * digit_bits_;
  mpfr_mul_2si(big.re.get(), big.re.get(), shift, MPFR_RNDN);
  mpfr_mul_2si(big.im.get(), big.im.get(), shift, MPFR_RNDN);
  return big;
}

WideComplex LongArithmetic::to_wide(const LongComplex& value) const {
  constexpr int kDigitsOfADouble = 5;
  if (value.is_zero()) return {};
  const DigitRun digits = value.digits();
  const double unit = power_of_two(-digit_bits_);
  double re = 0;
  double im = 0;
  for (int index = kDigitsOfADouble; index-- > 0;) {
    re = re * unit + digits.re[index];
    im = im * unit + digits.im[index];
  }
  return {re, im, -digit_bits_ * value.first()};
}

}  // namespace mandelscope::deep
