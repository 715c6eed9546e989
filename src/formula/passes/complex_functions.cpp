#include <numbers>

#include "formula/passes/complex.hpp"
#include "formula/routine/series.hpp"

namespace mandelscope::passes {
namespace {

// Below 2^this a number's sine and tangent are itself, even in doubles.
constexpr double kLog2Tiny = -30;

routine::Real is_not_zero(const Complex& a) {
  return either(is_nonzero(a.re), is_nonzero(a.im));
}

}  // namespace

Complex Arithmetic::root(Complex a) {
  using routine::Real;
  Real half_exponent = zero_;
  if (!a.is_narrow) {
    a = normalised(a);
    half_exponent = floor(a.exponent * 0.5);
    const Real factor = routine::power_of_two(a.exponent - half_exponent * 2);
    a = small(a.re * factor, a.im * factor);
  }
  const Real square = a.im.is_zero() ? abs(a.re) : a.re * a.re + a.im * a.im;
  require_modest(square, a);
  const Real larger = sqrt(a.im.is_zero() ? square : (sqrt(square) + abs(a.re)) * 0.5);
  const Real smaller = a.im.is_zero() ? a.im : select(is_nonzero(larger), a.im / (larger + larger), larger);
  const Real is_left = less(a.re, 0);
  return scaled(select(is_left, abs(smaller), larger), select(is_left, copysign(larger, a.im), smaller),
                half_exponent);
}

Complex Arithmetic::exponential(Complex a) {
  a = narrowed(a);
  require_modest_growth(a.re);
  const routine::Scaled size = options_.is_wide ? scaled_exp(a.re) : routine::Scaled{exp(a.re), zero_};
  return scaled(cos(a.im) * size.digits, a.im.is_zero() ? zero_ : sin(a.im) * size.digits, size.exponent);
}

Complex Arithmetic::logarithm(Complex a) {
  using routine::Real;
  const Real is_defined = is_not_zero(a);
  if (!a.is_narrow) a = normalised(a);
  const Real size = a.im.is_zero() ? abs(a.re) : a.re * a.re + a.im * a.im;
  require_modest(size, a);
  const Real of_size =
      options_.has_rough_logarithms ? zero_.builder->apply(routine::Op::Log, size) : log(size);
  const Real re = of_size * (a.im.is_zero() ? 1 : 0.5) + a.exponent * std::numbers::ln2;
  return small(select(is_defined, re, zero_), select(is_defined, atan2(a.im, a.re), zero_));
}

Complex Arithmetic::power(Complex base, Complex exponent) {
  const routine::Real is_defined = is_not_zero(base);
  return chosen(is_defined, exponential(product(logarithm(base), narrowed(exponent))), small(zero_));
}

Complex Arithmetic::sine(Complex a, bool is_cosine) {
  const Complex near = narrowed(a);
  require_modest_growth(abs(near.im));
  const routine::Hyperbolic of_im = hyperbolic(near.im, options_.is_wide);
  if (is_cosine) return scaled(cos(near.re) * of_im.cosh, -(sin(near.re) * of_im.sinh), of_im.exponent);
  const Complex made = scaled(sin(near.re) * of_im.cosh, cos(near.re) * of_im.sinh, of_im.exponent);
  return a.is_narrow ? made : chosen(less(exponent_of(a), kLog2Tiny), a, made);
}

// The tangent or the cotangent, in forms that neither cancel near a pole nor overflow far from the real axis.
Complex Arithmetic::tangent(Complex a, bool is_inverted) {
  using routine::Real;
  // From this far off the axis, a double takes the tangent for i or -i.
  constexpr double kFar = 20;
  const Complex near = narrowed(a);
  const bool is_big = zero_.builder->type() == routine::NumberType::Big;
  const routine::Hyperbolic of_im = hyperbolic(near.im.is_zero() ? near.im
                                               : is_big          ? clamp(near.im, -1e7, 1e7)
                                                                 : clamp(near.im, -kFar, kFar),
                                               false);
  const Real vanishing = is_inverted ? sin(near.re) : cos(near.re);
  const Real divisor = vanishing * vanishing + of_im.sinh * of_im.sinh;
  require_modest(divisor, near);
  const Real im = of_im.sinh * of_im.cosh / divisor;
  const Complex made = scaled(sin(near.re) * cos(near.re) / divisor, is_inverted ? -im : im, zero_);
  if (a.is_narrow) return made;
  return chosen(less(exponent_of(a), kLog2Tiny), is_inverted ? quotient(small(zero_.with(1)), a) : a, made);
}

// The remainder of a function's series, for an a below 0.18. The series after the first power of a is near 1,
// so it needs no exponent.
Complex Arithmetic::tail(Complex a, Tail kind) {
  const bool is_float = zero_.builder->type() == routine::NumberType::Float;
  const int stride = kind == Tail::Sin || kind == Tail::Cos ? 2 : 1;
  const int first = kind == Tail::Sin ? 3 : 2;
  const int last = kind == Tail::Log ? (is_float ? 11 : 23) : is_float ? 7 : 13;
  const auto coefficient = [&](int power) {
    if (kind == Tail::Log) return (power % 2 == 0 ? -1.0 : 1.0) / power;
    return (stride == 2 && power / 2 % 2 == 1 ? -1 : 1) / std::tgamma(power + 1);
  };
  // The series is summed apart, so that its terms are not checked for their range.
  Arithmetic narrow(*zero_.builder, {});
  const Complex x = stride == 2 ? narrow.product(narrowed(a), narrowed(a)) : narrowed(a);
  Complex series = small(zero_);
  for (int power = last - (last - first) % stride; power >= first; power -= stride)
    series = narrow.sum(narrow.product(series, x), small(zero_.with(coefficient(power))), false);
  const Complex square = product(a, a);
  return product(first == 3 ? product(square, a) : square, small(series.re, series.im));
}

}  // namespace mandelscope::passes
