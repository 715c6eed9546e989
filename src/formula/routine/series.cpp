#include "formula/routine/series.hpp"

#include <numbers>

namespace mandelscope::routine {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kQuarterTurn = std::numbers::pi / 2;

bool uses_library(Real a) {
  return a.stage() <= Stage::Uniform || a.builder->type() == NumberType::Big;
}

template <typename T>
T for_type(Real a, T of_floats, T of_doubles) {
  return a.builder->type() == NumberType::Float ? of_floats : of_doubles;
}

// The sum of x^k / divisor(k), for k below `terms`.
template <typename Divisor>
Real series(Real x, int terms, const Divisor& divisor) {
  Real sum = x.with(0);
  for (int k = terms; k-- > 0;) sum = sum * x + 1 / divisor(k);
  return sum;
}

double factorial(int k) {
  return k < 2 ? 1 : k * factorial(k - 1);
}

// atanh(x) / x, for the square of an x below 0.18.
Real odd_series(Real square) {
  return series(square, for_type(square, 5, 10), [](int k) { return 2.0 * k + 1; });
}

// a - steps * (the sum of the parts). The leading parts are so short that their products are exact.
Real reduced(Real a, Real steps, std::span<const double> parts) {
  for (const double part : parts) a = a.builder->apply(Op::Reduce, steps, a.with(part), a);
  return a;
}

Real is_odd(Real whole) {
  return less(floor(whole * 0.5) * 2, whole);
}

// The sine of the angle plus that many quarter turns. A sine and its cosine share most instructions.
Real turned_sine(Real angle, int quarters) {
  const Real steps = floor(angle * (1 / kQuarterTurn) + 0.5);
  const Real exact =
      reduced(angle, steps,
              for_type(angle, std::array{1.5703125, 4.837512969970703e-4, 7.54978995489188e-8},
                       std::array{1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21}));
  // An angle can be so large that its direction is lost.
  const Real rest = select(less(1, abs(exact)), angle.with(0), exact);
  const Real x = -(rest * rest);
  const Real sine = rest * series(x, for_type(x, 5, 8), [](int k) { return factorial(2 * k + 1); });
  const Real cosine = series(x, for_type(x, 5, 9), [](int k) { return factorial(2 * k); });
  const Real size = quarters == 0 ? select(is_odd(steps), cosine, sine) : select(is_odd(steps), sine, cosine);
  return select(is_odd(floor((steps + quarters) * 0.5)), -size, size);
}

}  // namespace

Scaled scaled_exp(Real a) {
  // Beyond this, a float cannot count the doublings.
  constexpr double kLargest = 1e7;
  const Real bounded = clamp(a, -kLargest, kLargest);
  const Real doublings = floor(bounded * std::numbers::log2e + 0.5);
  const Real rest = reduced(bounded, doublings,
                            for_type(a, std::array{0.693359375, -2.1219444005469057e-4},
                                     std::array{0.6931471803691238, 1.9082149292705877e-10}));
  return {series(rest, for_type(a, 8, 14), factorial), doublings};
}

Real exp(Real a) {
  if (uses_library(a)) return a.builder->apply(Op::Exp, a);
  const Scaled scaled = scaled_exp(a);
  // PowerOfTwo stops short of infinity, and a clamp may drop a NaN.
  const Real is_beyond = either(less(a.builder->exponent_bias(), scaled.exponent), !is_finite(a));
  return select(is_beyond, select(less(a, 0), a.with(0), a + kInfinity),
                scaled.digits * power_of_two(scaled.exponent));
}

Real log(Real a) {
  if (uses_library(a)) return a.builder->apply(Op::Log, a);
  const Real exponent = min(exponent_of(a * std::numbers::sqrt2), a.builder->exponent_bias() - 1);
  const Real near_one = a * power_of_two(-exponent);
  const Real ratio = (near_one - 1) / (near_one + 1);
  const Real finite = exponent * std::numbers::ln2 + (ratio + ratio) * odd_series(ratio * ratio);
  return select(equal(a, 0), a.with(-kInfinity), select(is_finite(a), finite, a));
}

Real sin(Real a) {
  if (a.is_zero()) return a;
  return uses_library(a) ? a.builder->apply(Op::Sin, a) : turned_sine(a, 0);
}

Real cos(Real a) {
  if (a.is_zero()) return a.with(1);
  return uses_library(a) ? a.builder->apply(Op::Cos, a) : turned_sine(a, 1);
}

// From the nearest of three directions in the first octant, whose tangents are exact, the rest is under 0.16.
Real atan2(Real up, Real across) {
  if (uses_library(up) && uses_library(across)) return up.builder->apply(Op::Atan2, up, across);
  if (up.is_zero()) return select(less(across, 0), copysign(std::numbers::pi, up), up.with(0));
  constexpr double kMiddleTangent = 0.328125;
  constexpr double kHighTangent = 0.75;
  const Real rise = min(abs(up), abs(across));
  const Real run = max(abs(up), abs(across));
  const Real is_low = at_most(rise, run * 0.15625);
  const Real is_high = less(run * 0.515625, rise);
  const auto of_direction = [&](double middle, double high) {
    return select(is_low, up.with(0), select(is_high, up.with(high), up.with(middle)));
  };
  const Real tangent = of_direction(kMiddleTangent, kHighTangent);
  const Real rest = select(equal(run, 0), up.with(0), (rise - tangent * run) / (run + tangent * rise));
  const Real in_octant =
      of_direction(std::atan(kMiddleTangent), std::atan(kHighTangent)) + rest * odd_series(-(rest * rest));
  const Real acute = select(less(abs(across), abs(up)), kQuarterTurn - in_octant, in_octant);
  return copysign(select(less(across, 0), std::numbers::pi - acute, acute), up);
}

Hyperbolic hyperbolic(Real a, bool is_scaled) {
  if (a.is_zero()) return {a, a.with(1), a.with(0)};
  if (uses_library(a) && !is_scaled) {
    const Real sinh = a.builder->apply(Op::Sinh, a);
    return {sinh, sqrt(sinh * sinh + 1), a.with(0)};
  }
  const Scaled rising = is_scaled ? scaled_exp(abs(a)) : Scaled{exp(abs(a)), a.with(0)};
  const Real half = rising.digits * 0.5;
  const Real other = power_of_two(rising.exponent * -2) * 0.25 / half;
  // Near zero the difference would cancel. Here the exponent is still 0.
  constexpr double kSeriesReach = 0.25;
  const Real near_zero = a * series(a * a, for_type(a, 4, 7), [](int k) { return factorial(2 * k + 1); });
  return {select(less(abs(a), kSeriesReach), near_zero, copysign(half - other, a)), half + other,
          rising.exponent};
}

}  // namespace mandelscope::routine
