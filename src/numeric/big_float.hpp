#pragma once

#include <mpfr.h>

#include "numeric/decimal.hpp"
#include "numeric/wide.hpp"

namespace mandelscope {

// An MPFR number that frees itself. The operators round to the larger precision of their operands.
class BigFloat {
 public:
  BigFloat(double value, long bits);
  BigFloat(const Decimal& value, long bits);
  BigFloat(const BigFloat& other);
  BigFloat& operator=(const BigFloat& other);
  ~BigFloat() { mpfr_clear(value_); }

  mpfr_ptr get() { return value_; }
  mpfr_srcptr get() const { return value_; }
  long bits() const { return mpfr_get_prec(value_); }
  double to_double() const { return mpfr_get_d(value_, MPFR_RNDN); }
  // Rounded to that many significant digits, without trailing zeros.
  Decimal to_decimal(long digits) const;

 private:
  mpfr_t value_;
};

BigFloat operator+(const BigFloat& a, const BigFloat& b);
BigFloat operator-(const BigFloat& a, const BigFloat& b);
BigFloat operator*(const BigFloat& a, const BigFloat& b);
BigFloat operator/(const BigFloat& a, const BigFloat& b);

struct BigComplex {
  BigFloat re;
  BigFloat im;

  BigComplex(const DecimalComplex& value, long bits) : re(value.re, bits), im(value.im, bits) {}
  BigComplex(const WideComplex& value, long bits);
  BigComplex(const BigFloat& real, const BigFloat& imaginary) : re(real), im(imaginary) {}

  BigComplex& operator+=(const WideComplex& offset);
  WideComplex to_wide() const;
  // The number with just enough digits to place the point within 2^log2_resolution.
  DecimalComplex to_decimal(double log2_resolution) const;
};

BigComplex operator*(const BigComplex& a, const BigComplex& b);
BigComplex operator/(const BigComplex& a, const BigComplex& b);

// The same number with more or fewer bits.
BigComplex rounded(const BigComplex& value, long bits);

// a - b, rounded only at the end.
WideComplex difference(const BigComplex& a, const BigComplex& b);

}  // namespace mandelscope
