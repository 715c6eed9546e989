#include "orbit/series.hpp"

#include <algorithm>

namespace mandelscope {
namespace {

// The relative error of one skip: that of one rounding to float.
constexpr int kLog2Tolerance = -24;
// z stays this far below the orbit at every step, in case the cubic term is small only by chance.
constexpr int kLog2Guard = -8;
// While a and the orbit stay within this, no coefficient leaves the range of doubles.
constexpr int kPlainExponent = 100;

// One step along the orbit, z <- 2 Z z + z^2 + c.
Series single_step(const WideComplex& point) {
  const WideComplex a = point.times_power_of_two(1);
  const WideComplex one(1, 0);
  return {.a = a, .b = one, .q = one / a, .log2_z_guard = a.exponent + kLog2Guard, .steps = 1};
}

// std::complex would check each product for infinities.
struct Plain {
  double re = 0;
  double im = 0;

  Plain operator+(Plain other) const { return {re + other.re, im + other.im}; }
  Plain operator*(Plain other) const {
    return {re * other.re - im * other.im, re * other.im + im * other.re};
  }
  int exponent() const { return exponent_of(std::max(std::abs(re), std::abs(im))); }
  WideComplex wide() const { return {re, im}; }
};

// As many of the steps as fit in plain doubles, which is many times quicker than joining them one by one.
Series plain_run(std::span<const WideComplex> points) {
  Series series;
  Plain a{1, 0};
  Plain b;
  Plain aq;
  Plain ak;
  Plain as;
  for (const WideComplex& point : points) {
    if (point.exponent < -kPlainExponent || std::abs(a.exponent()) > kPlainExponent) break;
    const Plain factor{point.real(-1), point.imag(-1)};
    const Plain twice_a = a + a;
    series.log2_z_guard = std::min(series.log2_z_guard, point.exponent + 1 + kLog2Guard - a.exponent());
    if (series.steps++ > 0) {
      series.log2_c_guard = std::min(series.log2_c_guard, kLog2Tolerance + point.exponent - b.exponent());
    }
    ak = factor * ak + twice_a * aq;
    as = factor * as + twice_a * b;
    aq = factor * aq + a * a;
    b = factor * b + Plain{1, 0};
    a = factor * a;
  }
  const double inverse_norm = 1 / (a.re * a.re + a.im * a.im);
  const Plain inverse{a.re * inverse_norm, -a.im * inverse_norm};
  series.a = a.wide();
  series.b = b.wide();
  series.q = (aq * inverse).wide();
  series.k = (ak * inverse).wide();
  series.s = (as * inverse).wide();
  return series;
}

// A little more than log2 |value|, and far quicker.
float rough_log2(const WideComplex& value) {
  const double norm = std::max(1.0, value.re * value.re + value.im * value.im);
  const int octaves = exponent_of(norm);
  return static_cast<float>(value.exponent + (octaves + norm * power_of_two(-octaves) - 0.91) / 2);
}

}  // namespace

float Series::log2_z_radius() const {
  return std::min(static_cast<float>(std::min(log2_z_guard, kLog2Guard - q.exponent)),
                  (kLog2Tolerance - rough_log2(k)) / 2);
}

float Series::log2_c_radius() const {
  return std::min(static_cast<float>(log2_c_guard), kLog2Tolerance - rough_log2(s));
}

Series series_along(std::span<const WideComplex> points) {
  Series series = plain_run(points);
  while (series.steps < points.size()) {
    const Series run = plain_run(points.subspan(series.steps));
    series = followed_by(series, run.steps > 0 ? run : single_step(points[series.steps]));
  }
  return series;
}

Series followed_by(const Series& x, const Series& y) {
  if (x.steps == 0 || y.steps == 0) return x.steps == 0 ? y : x;
  const WideComplex carried_q = y.q * x.a;
  const WideComplex cross = (y.q * x.b).times_power_of_two(1);
  return {
      .a = y.a * x.a,
      .b = y.a * x.b + y.b,
      .q = x.q + carried_q,
      .k = x.k + (x.q * carried_q).times_power_of_two(1) + y.k * x.a * x.a,
      .s = x.s + y.s + cross,
      .log2_z_guard = std::min(x.log2_z_guard, y.log2_z_guard - x.a.exponent),
      .log2_c_guard = std::min({x.log2_c_guard, y.log2_c_guard, kLog2Tolerance - cross.exponent}),
      .steps = x.steps + y.steps,
  };
}

}  // namespace mandelscope
