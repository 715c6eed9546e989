#include "deep/skips/series.hpp"

#include <algorithm>

namespace mandelscope::deep {
namespace {

// The relative error of one skip: half that of a rounding to float, since along a crawl they all add up.
constexpr int kLog2Tolerance = -25;
// z stays this far below the orbit at every step, in case the cubic term is small only by chance.
constexpr int kLog2Guard = -8;
// The terms in c^2 and z c stay this far below those before them, so the terms after them are negligible.
constexpr int kLog2Bend = -15;
// While a and the orbit stay within this, no coefficient leaves the range of doubles.
constexpr int kPlainExponent = 100;

// One step along the orbit, z <- 2 Z z + z^2 + c.
Series single_step(const WideComplex& point) {
  const WideComplex a = point.times_power_of_two(1);
  const WideComplex one(1, 0);
  return {.a = a, .b = one, .q = one / a, .log2_z_guard = a.exponent + kLog2Guard, .steps = 1};
}

// A complex number without std::complex's check of each product for infinities.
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

// A WideComplex that is normalised only at the end of a sum of products.
struct Rough {
  Plain digits;
  int exponent;

  Rough(Plain value, int scale) : digits(value), exponent(scale) {}
  explicit Rough(const WideComplex& value) : digits{value.re, value.im}, exponent(value.exponent) {}

  Rough operator*(const Rough& other) const { return {digits * other.digits, exponent + other.exponent}; }
  Rough operator+(const Rough& other) const {
    const int unit = std::max(exponent, other.exponent);
    return {in_units(unit) + other.in_units(unit), unit};
  }
  Rough doubled() const { return {digits, exponent + 1}; }
  Plain in_units(int unit) const {
    const double factor = power_of_two(exponent - unit);
    return {digits.re * factor, digits.im * factor};
  }
  WideComplex wide() const { return {digits.re, digits.im, exponent}; }
};

// As many of the steps as fit in plain doubles, which is many times quicker than joining them one by one.
Series plain_run(std::span<const WideComplex> points) {
  Series series;
  Plain a{1, 0};
  Plain b;
  Plain aq;
  Plain ak;
  Plain as;
  Plain t;
  for (const WideComplex& point : points) {
    if (point.exponent < -kPlainExponent || std::abs(a.exponent()) > kPlainExponent) break;
    const Plain factor{point.real(-1), point.imag(-1)};
    const Plain twice_a = a + a;
    series.log2_z_guard = std::min(series.log2_z_guard, point.exponent + 1 + kLog2Guard - a.exponent());
    if (series.steps++ > 0) {
      series.log2_c_guard = std::min(series.log2_c_guard, kLog2Bend + point.exponent - b.exponent());
    }
    ak = factor * ak + twice_a * aq;
    as = factor * as + twice_a * b;
    aq = factor * aq + a * a;
    t = factor * t + b * b;
    b = factor * b + Plain{1, 0};
    a = factor * a;
  }
  const double inverse_norm = 1 / (a.re * a.re + a.im * a.im);
  const Plain inverse{a.re * inverse_norm, -a.im * inverse_norm};
  series.a = a.wide();
  series.b = b.wide();
  series.t = t.wide();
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
  return std::min(static_cast<float>(log2_c_guard), kLog2Bend - rough_log2(s));
}

Series series_along(std::span<const WideComplex> points) {
  Series series = plain_run(points);
  while (series.steps < points.size()) {
    const Series run = plain_run(points.subspan(series.steps));
    series = followed_by(series, run.steps > 0 ? run : single_step(points[series.steps]));
  }
  return series;
}

[[gnu::flatten]] Series followed_by(const Series& x, const Series& y) {
  if (x.steps == 0 || y.steps == 0) return x.steps == 0 ? y : x;
  const Rough xa(x.a);
  const Rough xb(x.b);
  const Rough ya(y.a);
  const Rough carried_q = Rough(y.q) * xa;
  const Rough half_cross = Rough(y.q) * xb;
  return {
      .a = (ya * xa).wide(),
      .b = (ya * xb + Rough(y.b)).wide(),
      .q = (Rough(x.q) + carried_q).wide(),
      .k = (Rough(x.k) + (Rough(x.q) * carried_q).doubled() + Rough(y.k) * xa * xa).wide(),
      .s = (Rough(x.s) + Rough(y.s) + half_cross.doubled()).wide(),
      .t = (ya * (Rough(x.t) + (half_cross + Rough(y.s)) * xb) + Rough(y.t)).wide(),
      .log2_z_guard = std::min(x.log2_z_guard, y.log2_z_guard - x.a.exponent),
      .log2_c_guard = std::min({x.log2_c_guard, y.log2_c_guard, kLog2Bend - 1 - half_cross.wide().exponent}),
      .steps = x.steps + y.steps,
  };
}

}  // namespace mandelscope::deep
