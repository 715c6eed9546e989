#pragma once

#include <span>
#include <vector>

#include "deep/digits/convolution.hpp"
#include "numeric/big_float.hpp"

namespace mandelscope::deep {

// A complex number of any length: the sum of digit k times base^-(first + k). Its LongArithmetic knows the
// base.
class LongComplex {
 public:
  int first() const { return first_; }
  int count() const { return count_; }
  bool is_zero() const { return count_ == 0; }
  // The digits. The number must not be zero.
  DigitRun digits() const {
    return {&words_[kDigitPadding], &words_[words_.size() / 2 + kDigitPadding], count_};
  }

  // Zeros at either end are left out, so small values and short fractions, such as i, multiply quickly.
  void assign(DigitRun digits, int first);

 private:
  std::vector<double> words_;
  int first_ = 0;
  int count_ = 0;
};

struct LongProduct {
  const LongComplex* x = nullptr;
  const LongComplex* y = nullptr;
  double weight = 1;  // a small whole number
};

// Computes with numbers of one base, each result only as exactly as it is asked for. Each thread needs its
// own.
class LongArithmetic {
 public:
  static constexpr int kUsualDigitBits = 19;
  // The widest digits with which numbers of that many bits multiply exactly.
  static int digit_bits_for(long bits);

  LongArithmetic(int digit_bits, ThreadPool& pool) : digit_bits_(digit_bits), convolver_(pool) {}

  int digit_bits() const { return digit_bits_; }

  // The result may be one of the operands. The addend may be null.
  void sum(LongComplex& result, std::span<const LongProduct> products, const LongComplex* addend,
           double log2_error);

  // The parts of the value must be below 2^40.
  LongComplex from_big(const BigComplex& value, long fraction_bits);
  BigComplex to_big(const LongComplex& value) const;
  WideComplex to_wide(const LongComplex& value) const;

  // Gives `count` columns of zeros, from digit `first` on. Fill them with a number from elsewhere, and then
  // carry them.
  Columns open_columns(int first, int count);
  void close_columns(LongComplex& result);

 private:
  void carry_into(LongComplex& result, int last_kept);

  int digit_bits_;
  Convolver convolver_;
  std::vector<ColumnProduct> products_;
  std::vector<double> words_;
  Columns columns_;
  int first_column_ = 0;
};

}  // namespace mandelscope::deep
