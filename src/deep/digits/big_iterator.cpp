#include "deep/digits/big_iterator.hpp"

#include <algorithm>
#include <utility>

#include "base/geometry.hpp"

namespace mandelscope::deep {
namespace {

bool fits_fixed_point(const BigComplex& value) {
  return std::exp2(value.to_wide().log2_abs()) <= FixedIterator::kMaxModulus;
}

void read_digits(const auto& fixed, LongArithmetic& arithmetic, LongComplex& z) {
  constexpr DigitFormat kFormat = std::remove_cvref_t<decltype(fixed)>::kFormat;
  const int bits = arithmetic.digit_bits();
  const Columns columns =
      arithmetic.open_columns(0, divide_rounding_up(kFormat.fraction_bits(fixed.count() - 1), bits) + 1);
  for (std::size_t index = 0; index < fixed.count(); ++index) {
    const int last = divide_rounding_up(kFormat.fraction_bits(index), bits);
    for (int part = 0; part < 2; ++part) {
      double* const column = part == 0 ? columns.re : columns.im;
      DigitSum rest =
          fixed.digit(index)[part] * (DigitSum{1} << (last * bits - kFormat.fraction_bits(index)));
      // Two digits leave what a column can hold.
      for (int place = last; place > last - 2; --place, rest >>= bits)
        column[place] += static_cast<double>(static_cast<int>(rest & ((1 << bits) - 1)));
      column[last - 2] += static_cast<double>(static_cast<std::int64_t>(rest));
    }
  }
  arithmetic.close_columns(z);
}

// Only the first digit has a sign.
void write_digits(const LongComplex& z, int bits, DigitFormat format, std::span<ComplexDigit> digits) {
  const DigitRun run = z.is_zero() ? DigitRun{} : z.digits();
  for (int part = 0; part < 2; ++part) {
    const double* const column = part == 0 ? run.re : run.im;
    int next = std::min(run.count - 1, format.fraction_bits(digits.size() - 1) / bits - z.first());
    DigitSum rest = 0;
    for (std::size_t index = digits.size(); index-- > 0; rest >>= format.digit_bits) {
      for (; next >= 0; --next) {
        const int shift = format.fraction_bits(index) - (z.first() + next) * bits;
        if (shift >= format.digit_bits && index > 0) break;
        rest += static_cast<std::int64_t>(column[next]) * (DigitSum{1} << shift);
      }
      digits[index][part] =
          static_cast<std::int64_t>(index > 0 ? rest & ((DigitSum{1} << format.digit_bits) - 1) : rest);
    }
  }
}

}  // namespace

BigIterator::BigIterator(const BigComplex& start, const BigComplex& constant, long max_fraction_bits,
                         LongArithmetic arithmetic, bool may_use_ifma)
    : arithmetic_(std::move(arithmetic)),
      z_(arithmetic_.from_big(start, max_fraction_bits)),
      constant_(arithmetic_.from_big(constant, max_fraction_bits)),
      max_fixed_bits_(std::min(max_fraction_bits, FixedIterator::kMaxFractionBits)),
      fixed_(FixedIterator({WideComplex(), 53}, 0)) {
  if (!fits_fixed_point(start) || !fits_fixed_point(constant)) {
    max_fixed_bits_ = -1;
  } else if (may_use_ifma && max_fraction_bits >= IfmaIterator::kLeastFractionBits) {
    max_fixed_bits_ = std::min(max_fraction_bits, IfmaIterator::kMaxFractionBits);
    fixed_.emplace<IfmaIterator>(constant, max_fixed_bits_);
  } else {
    fixed_.emplace<FixedIterator>(constant, max_fixed_bits_);
  }
}

void BigIterator::step_long(long fraction_bits) {
  const LongProduct square{&z(), &z_};
  arithmetic_.sum(z_, {&square, 1}, &constant_, -static_cast<double>(fraction_bits));
}

void BigIterator::make_fixed() {
  const auto assign = [&](auto& fixed) {
    digits_.resize(fixed.capacity());
    write_digits(z_, arithmetic_.digit_bits(), fixed.kFormat, digits_);
    fixed.assign(digits_);
  };
  std::visit(assign, fixed_);
  is_fixed_ = true;
}

LongComplex& BigIterator::z() {
  if (std::exchange(is_fixed_, false))
    std::visit([&](auto& fixed) { read_digits(fixed, arithmetic_, z_); }, fixed_);
  return z_;
}

}  // namespace mandelscope::deep
