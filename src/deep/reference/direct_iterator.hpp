#pragma once

#include "numeric/big_float.hpp"

namespace mandelscope::deep {

// z <- z^2 + c in MPFR, at the precision of the first z. It shares no arithmetic with rendering, so it can
// check it.
class DirectIterator {
 public:
  DirectIterator(const BigComplex& start, const BigComplex& constant)
      : z_(start), constant_(constant), scratch_(start) {}

  const BigComplex& z() const { return z_; }

  void step() {
    mpfr_add(scratch_.re.get(), z_.re.get(), z_.im.get(), MPFR_RNDN);
    mpfr_sub(scratch_.im.get(), z_.re.get(), z_.im.get(), MPFR_RNDN);
    mpfr_mul(z_.im.get(), z_.re.get(), z_.im.get(), MPFR_RNDN);
    mpfr_mul_2ui(z_.im.get(), z_.im.get(), 1, MPFR_RNDN);
    mpfr_add(z_.im.get(), z_.im.get(), constant_.im.get(), MPFR_RNDN);
    mpfr_mul(z_.re.get(), scratch_.re.get(), scratch_.im.get(), MPFR_RNDN);
    mpfr_add(z_.re.get(), z_.re.get(), constant_.re.get(), MPFR_RNDN);
  }

 private:
  BigComplex z_;
  BigComplex constant_;
  BigComplex scratch_;
};

}  // namespace mandelscope::deep
