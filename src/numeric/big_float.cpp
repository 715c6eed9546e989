#include "numeric/big_float.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <string>

namespace mandelscope {
namespace {

void initialise(mpfr_ptr value, long bits) {
  // MPFR keeps constants and scratch space for each thread, and leaves it to the thread to free them.
  struct ThreadCaches {
    ~ThreadCaches() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
  };
  thread_local const ThreadCaches caches;
  mpfr_init2(value, bits);
}

template <typename Operation>
BigFloat apply(Operation operation, const BigFloat& a, const BigFloat& b) {
  BigFloat result(0.0, std::max(a.bits(), b.bits()));
  operation(result.get(), a.get(), b.get(), MPFR_RNDN);
  return result;
}

Decimal to_resolution(const BigFloat& value, double log2_resolution) {
  if (mpfr_zero_p(value.get())) return {};
  const double bits = static_cast<double>(mpfr_get_exp(value.get())) - log2_resolution;
  if (bits < 0) return {};
  return value.to_decimal(std::lround(bits * std::numbers::ln2 / std::numbers::ln10) + 2);
}

}  // namespace

BigFloat::BigFloat(double value, long bits) {
  initialise(value_, bits);
  mpfr_set_d(value_, value, MPFR_RNDN);
}

BigFloat::BigFloat(const Decimal& value, long bits) {
  initialise(value_, bits);
  mpfr_set_str(value_, value.text().c_str(), 10, MPFR_RNDN);
}

BigFloat::BigFloat(const BigFloat& other) {
  initialise(value_, other.bits());
  mpfr_set(value_, other.value_, MPFR_RNDN);
}

BigFloat& BigFloat::operator=(const BigFloat& other) {
  if (this == &other) return *this;
  mpfr_set_prec(value_, other.bits());
  mpfr_set(value_, other.value_, MPFR_RNDN);
  return *this;
}

Decimal BigFloat::to_decimal(long digits) const {
  if (mpfr_zero_p(value_)) return {};
  mpfr_exp_t point = 0;  // the value is 0.digits * 10^point
  const std::unique_ptr<char, decltype(&mpfr_free_str)> printed(
      mpfr_get_str(nullptr, &point, 10, static_cast<std::size_t>(std::max(digits, 2L)), value_, MPFR_RNDN),
      mpfr_free_str);
  const bool minus = mpfr_signbit(value_) != 0;
  return Decimal::from_digits(minus, printed.get() + (minus ? 1 : 0), point);
}

BigFloat operator+(const BigFloat& a, const BigFloat& b) {
  return apply(mpfr_add, a, b);
}

BigFloat operator-(const BigFloat& a, const BigFloat& b) {
  return apply(mpfr_sub, a, b);
}

BigFloat operator*(const BigFloat& a, const BigFloat& b) {
  return apply(mpfr_mul, a, b);
}

BigFloat operator/(const BigFloat& a, const BigFloat& b) {
  return apply(mpfr_div, a, b);
}

BigComplex::BigComplex(const WideComplex& value, long bits) : re(value.re, bits), im(value.im, bits) {
  mpfr_mul_2si(re.get(), re.get(), value.exponent, MPFR_RNDN);
  mpfr_mul_2si(im.get(), im.get(), value.exponent, MPFR_RNDN);
}

BigComplex& BigComplex::operator+=(const WideComplex& offset) {
  const BigComplex exact(offset, 53);
  mpfr_add(re.get(), re.get(), exact.re.get(), MPFR_RNDN);
  mpfr_add(im.get(), im.get(), exact.im.get(), MPFR_RNDN);
  return *this;
}

WideComplex BigComplex::to_wide() const {
  long re_exponent = 0;
  long im_exponent = 0;
  const double re_mantissa = mpfr_get_d_2exp(&re_exponent, re.get(), MPFR_RNDN);
  const double im_mantissa = mpfr_get_d_2exp(&im_exponent, im.get(), MPFR_RNDN);
  return WideComplex(re_mantissa, 0, static_cast<int>(re_exponent)) +
         WideComplex(0, im_mantissa, static_cast<int>(im_exponent));
}

DecimalComplex BigComplex::to_decimal(double log2_resolution) const {
  return {to_resolution(re, log2_resolution), to_resolution(im, log2_resolution)};
}

BigComplex operator*(const BigComplex& a, const BigComplex& b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

BigComplex operator/(const BigComplex& a, const BigComplex& b) {
  const BigFloat norm = b.re * b.re + b.im * b.im;
  return {(a.re * b.re + a.im * b.im) / norm, (a.im * b.re - a.re * b.im) / norm};
}

BigComplex rounded(const BigComplex& value, long bits) {
  BigComplex result(WideComplex(), bits);
  mpfr_set(result.re.get(), value.re.get(), MPFR_RNDN);
  mpfr_set(result.im.get(), value.im.get(), MPFR_RNDN);
  return result;
}

WideComplex difference(const BigComplex& a, const BigComplex& b) {
  BigComplex result(WideComplex(), 53);
  mpfr_sub(result.re.get(), a.re.get(), b.re.get(), MPFR_RNDN);
  mpfr_sub(result.im.get(), a.im.get(), b.im.get(), MPFR_RNDN);
  return result.to_wide();
}

}  // namespace mandelscope
