#include "formula/passes/complex.hpp"

#include <numbers>

namespace mandelscope::passes {
namespace {

using routine::Real;

// Wide digits are normalised before they have grown by more bits than this, so that a float holds a product.
constexpr int kMostGrowth = 40;
constexpr int kAnyGrowth = kMostGrowth + 1;
// A narrow value is far enough from its type's limits, for the products that follow, with so many bits to
// spare.
constexpr int kSpareRangeBits = 27;
// The range of a narrow product is checked once it has so many factors.
constexpr int kUncheckedFactors = 16;

Real larger_part(const Complex& a) {
  return a.im.is_zero() ? abs(a.re) : a.re.is_zero() ? abs(a.im) : max(abs(a.re), abs(a.im));
}

// Even a real factor takes the whole form, since the sign of a zero chooses the side of a cut.
Complex digits_of_product(const Complex& a, const Complex& b) {
  if (a.re != b.re || a.im != b.im) return a.with_parts(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
  // Big numbers save a product this way.
  const bool is_big = a.re.builder->type() == routine::NumberType::Big;
  return a.with_parts(is_big ? (a.re + a.im) * (a.re - a.im) : a.re * a.re - a.im * a.im,
                      (a.re + a.re) * a.im);
}

Complex wide(Real re, Real im, Real exponent, int growth, int cancellations) {
  return {re, im, exponent, exponent, false, growth, cancellations};
}

}  // namespace

Complex flipped(Complex a) {
  std::swap(a.re, a.im);
  std::swap(a.exponent, a.im_exponent);
  return a;
}

Complex real_part(Complex a) {
  if (!a.im.is_zero()) ++a.cancellations;
  a.im = a.re.with(0);
  a.im_exponent = a.exponent;
  return a;
}

Complex Arithmetic::number(const DecimalComplex& value, routine::Stage stage) {
  // The constants up to this size, and down to its inverse, need no exponent.
  constexpr double kModest = 0x1p30;
  routine::Builder& builder = *zero_.builder;
  const Real re = builder.decimal(value.re, stage);
  const Real im = value.im.is_zero() ? zero_ : builder.decimal(value.im, stage);
  const double size = std::hypot(value.re.to_double(), value.im.to_double());
  const bool is_modest =
      stage == routine::Stage::Constant && size < kModest && (size == 0 || size > 1 / kModest);
  return is_modest ? small(re, im) : normalised(scaled(re, im, zero_));
}

Complex Arithmetic::scaled(Real re, Real im, Real exponent) const {
  if (options_.is_wide) return wide(re, im, exponent, kAnyGrowth, 1);
  if (exponent.is_zero()) return small(re, im);
  return small(re * routine::power_of_two(exponent), im * routine::power_of_two(exponent));
}

Complex Arithmetic::normalised(Complex a) const {
  if (!options_.is_wide) return a;
  if (a.is_zero()) return wide(a.re, a.im, zero_.with(kZeroExponent), 1, 0);
  if (a.exponent != a.im_exponent) {
    const Real unit =
        max(a.exponent + routine::exponent_of(a.re), a.im_exponent + routine::exponent_of(a.im));
    return wide(a.re * routine::power_of_two(a.exponent - unit),
                a.im * routine::power_of_two(a.im_exponent - unit), unit, 1, 0);
  }
  if (!a.is_narrow && a.growth <= 1 && a.cancellations == 0) return a;
  const Real shift = routine::exponent_of(larger_part(a));
  const Real factor = routine::power_of_two(-shift);
  const Real has_vanished = equal(shift, -zero_.builder->exponent_bias());
  return wide(a.re * factor, a.im * factor,
              select(has_vanished, zero_.with(kZeroExponent), max(a.exponent + shift, kZeroExponent)), 1, 0);
}

Complex Arithmetic::tidied(Complex a, int most_cancellations) const {
  const bool is_tidy = !a.is_narrow && a.exponent == a.im_exponent && a.growth <= kMostGrowth / 2 &&
                       a.cancellations <= most_cancellations;
  return is_tidy ? a : normalised(a);
}

Complex Arithmetic::narrowed(Complex a, double reach) const {
  if (a.is_narrow) return a;
  a = normalised(a);
  const Real factor = routine::power_of_two(reach > 0 ? clamp(a.exponent, -reach, reach) : a.exponent);
  return small(a.re * factor, a.im * factor);
}

// A sum that has cancelled would claim too large a unit, so it is normalised first.
std::pair<Complex, Complex> Arithmetic::aligned(Complex a, Complex b) const {
  if (a.is_narrow == b.is_narrow && a.exponent == b.exponent && a.im_exponent == b.im_exponent &&
      a.exponent == a.im_exponent)
    return {a, b};
  a = tidied(a, aligned_cancellations_);
  b = tidied(b, aligned_cancellations_);
  const int cancellations = std::max(a.cancellations, b.cancellations);
  const Real unit = max(a.exponent, b.exponent);
  const auto in_units = [&](const Complex& each) {
    const Real factor = routine::power_of_two(each.exponent - unit);
    return wide(each.re * factor, each.im * factor, unit, each.growth, cancellations);
  };
  return {in_units(a), in_units(b)};
}

Complex Arithmetic::sum(Complex a, Complex b, bool subtracts) const {
  const auto parts = [&](const Complex& like) {
    return subtracts ? like.with_parts(a.re - b.re, a.im - b.im) : like.with_parts(a.re + b.re, a.im + b.im);
  };
  if (a.is_zero() || b.is_zero()) return parts(a.is_zero() ? b : a);
  std::tie(a, b) = aligned(a, b);
  Complex total = parts(a);
  total.growth = std::max(a.growth, b.growth) + 1;
  total.cancellations = std::max(a.cancellations, b.cancellations) + 1;
  total.factors = std::max(a.factors, b.factors);
  return total;
}

Complex Arithmetic::product(Complex a, Complex b) {
  if (a.is_narrow && b.is_narrow) {
    Complex made = digits_of_product(a, b);
    made.factors = a.factors + b.factors;
    if (made.factors >= kUncheckedFactors) {
      const Real size = larger_part(made);
      if (size.stage() > routine::Stage::Uniform)
        in_range_ = both(in_range_,
                         less(routine::exponent_of(size), zero_.builder->exponent_bias() - kSpareRangeBits));
      made.factors = 1;
    }
    return made;
  }
  a = tidied(a, 1);
  b = tidied(b, 1);
  const Complex digits = digits_of_product(a, b);
  // A power of two only moves the exponent.
  const int growth = a.growth + b.growth + 1;
  return wide(digits.re, digits.im, a.exponent + b.exponent, b.re.is(1) && b.im.is_zero() ? a.growth : growth,
              a.cancellations + b.cancellations);
}

void Arithmetic::require_modest(Real norm, const Complex& unless_zero) {
  if (norm.stage() <= routine::Stage::Uniform) return;
  const Real is_modest =
      less(abs(routine::exponent_of(norm)), zero_.builder->exponent_bias() - kSpareRangeBits);
  in_range_ = both(in_range_, either(is_modest, equal(larger_part(unless_zero), 0)));
}

void Arithmetic::require_modest_growth(Real logarithm) {
  in_range_ = both(in_range_,
                   less(logarithm, (zero_.builder->exponent_bias() - kSpareRangeBits) * std::numbers::ln2));
}

Complex Arithmetic::quotient(Complex a, Complex b) {
  const bool is_narrow =
      a.is_narrow && b.is_narrow && (!options_.is_wide || b.re.stage() == routine::Stage::Constant);
  if (!is_narrow) {
    a = tidied(a, 1);
    b = normalised(b);
  }
  const bool is_real = b.im.is_zero();
  const Real divisor = is_real ? b.re : b.re * b.re + b.im * b.im;
  require_modest(divisor, b);
  Complex made = a;
  if (options_.divides_by_reciprocal) {
    const Real inverse = 1 / divisor;
    made = digits_of_product(a, is_real ? small(inverse) : small(b.re * inverse, -b.im * inverse));
  } else {
    // A quotient of real numbers keeps the sign that the whole form gives a zero.
    const bool keeps_sign = a.im.is_zero();
    const Complex above = is_real ? a.with_parts(a.re, keeps_sign ? (a.im * b.re - a.re * b.im) * b.re : a.im)
                                  : a.with_parts(a.re * b.re + a.im * b.im, a.im * b.re - a.re * b.im);
    made = a.with_parts(above.re / divisor, above.im / divisor);
  }
  return is_narrow ? made : wide(made.re, made.im, a.exponent - b.exponent, a.growth + 2, a.cancellations);
}

Complex Arithmetic::norm(Complex a) const {
  if (!a.is_narrow) a = tidied(a, 1);
  const Real digits = a.re * a.re + a.im * a.im;
  return a.is_narrow ? small(digits)
                     : wide(digits, zero_, a.exponent * 2, 2 * a.growth + 1, 2 * a.cancellations);
}

Complex Arithmetic::linear(Complex a, Complex of_one, Complex of_i) const {
  std::tie(of_one, of_i) = aligned(of_one, of_i);
  a = tidied(a, 1);
  const Real re = a.re * of_one.re + a.im * of_i.re;
  const Real im = a.re * of_one.im + a.im * of_i.im;
  if (!options_.is_wide) return small(re, im);
  return wide(re, im, a.exponent + of_one.exponent, a.growth + of_one.growth + 1, a.cancellations);
}

// |X + x| - |X| is x while the sum keeps the sign of X, and otherwise -2 |X| - x, each with that sign.
Complex Arithmetic::fold_delta(Complex reference, Complex delta) const {
  delta = tidied(delta, 1);
  const Real size = abs(reference.re) * routine::power_of_two(reference.exponent - delta.exponent);
  const Real outwards = select(less(reference.re, 0), -delta.re, delta.re);
  return delta.with_parts(max(outwards, size * -2 - outwards), delta.im);
}

Complex Arithmetic::chosen(Real condition, Complex a, Complex b) const {
  if (!a.is_narrow || !b.is_narrow) {
    a = tidied(a, 1);
    b = tidied(b, 1);
  }
  Complex made = a.with_parts(select(condition, a.re, b.re), select(condition, a.im, b.im));
  made.exponent = made.im_exponent = select(condition, a.exponent, b.exponent);
  made.growth = std::max(a.growth, b.growth);
  made.cancellations = std::max(a.cancellations, b.cancellations);
  made.factors = std::max(a.factors, b.factors);
  // If this is a condition itself, it is made now, ahead of the branches that it may spare a device.
  if (made.is_narrow) is_nonzero(made.re);
  return made;
}

Complex Arithmetic::compared(routine::Op comparison, Complex a, Complex b) const {
  if (!a.re.is_zero() && !b.re.is_zero() && a.exponent != b.exponent) {
    // One side is brought to the units of the other. That other must be normalised, so it is the one that
    // changes less often.
    const bool moves_first = a.re.stage() >= b.re.stage();
    Complex& moved = moves_first ? a : b;
    Complex& kept = moves_first ? b : a;
    moved = tidied(real_part(moved), 2);
    kept = normalised(real_part(kept));
    moved.re = moved.re * routine::power_of_two(moved.exponent - kept.exponent);
  }
  if (comparison == routine::Op::Equal && b.re.is_zero()) return small(number_of(!is_nonzero(a.re)));
  return small(number_of(zero_.builder->apply(comparison, a.re, b.re)));
}

Complex Arithmetic::floor_of(Complex a) const {
  // A tiny number must keep its sign, and a huge one is whole already.
  constexpr double kReach = 60;
  const Complex near = narrowed(a, kReach);
  const Complex whole = small(floor(near.re), floor(near.im));
  return a.is_narrow ? whole : chosen(less(kReach, normalised(a).exponent), a, whole);
}

Real Arithmetic::exponent_of(Complex a) const {
  return options_.is_wide ? normalised(a).exponent : routine::exponent_of(larger_part(a));
}

// About log2 |a|, for wide numbers only. It is off by at most a third of a bit.
Real Arithmetic::log2_size(Complex a) const {
  a = normalised(a);
  return a.exponent + (larger_part(a) - 0.75);
}

Complex Arithmetic::power_of_two(Real exponent) const {
  return options_.is_wide ? wide(zero_.with(1), zero_, exponent, 1, 0)
                          : small(routine::power_of_two(exponent));
}

}  // namespace mandelscope::passes
