#pragma once

#include <variant>

#include "deep/digits/fixed_iterator.hpp"
#include "deep/digits/ifma_iterator.hpp"
#include "deep/digits/long_complex.hpp"

namespace mandelscope::deep {

// z <- z^2 + c, with a precision that may change at every step, in whichever digits are quicker at that
// precision.
class BigIterator {
 public:
  // |c|, and |z| before a step, must stay below 2^15. Where |c| and the first |z| are at most 4, so must |z|
  // be before every step.
  BigIterator(const BigComplex& start, const BigComplex& constant, long max_fraction_bits,
              LongArithmetic arithmetic, bool may_use_ifma = IfmaIterator::is_supported());

  // The new z is right to about that many bits after the point.
  void step(long fraction_bits) {
    if (fraction_bits > max_fixed_bits_) return step_long(fraction_bits);
    if (!is_fixed_) make_fixed();
    std::visit([&](auto& fixed) { fixed.step(fraction_bits); }, fixed_);
  }

  WideComplex value() const {
    return is_fixed_ ? std::visit([](auto& fixed) { return fixed.value(); }, fixed_)
                     : arithmetic_.to_wide(z_);
  }
  // The value of z, which may be read or changed before the next step.
  LongComplex& z();
  const LongComplex& constant() const { return constant_; }
  const LongArithmetic& arithmetic() const { return arithmetic_; }

 private:
  void step_long(long fraction_bits);
  void make_fixed();

  LongArithmetic arithmetic_;
  LongComplex z_;
  LongComplex constant_;
  long max_fixed_bits_;
  std::variant<FixedIterator, IfmaIterator> fixed_;
  std::vector<ComplexDigit> digits_;  // on their way to that
  bool is_fixed_ = false;             // whether that holds z
};

}  // namespace mandelscope::deep
