#include "deep/find/minibrot.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "deep/reference/direct_iterator.hpp"
#include "deep/reference/orbit.hpp"
#include "numeric/big_float.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::deep {
namespace {

constexpr int kMaxNewtonSteps = 64;
// The nucleus is placed to 2^-kSpareBits of the minibrot's size.
constexpr int kSpareBits = 64;
// Bounds the wait where there is no period to find.
constexpr std::uint64_t kMaxPeriod = 50'000'000;

struct NewtonPass {
  BigComplex correction;  // z / (dz/dc) after one period
  double log2_size = 0;   // of the minibrot, if the point is its nucleus
  // Of the periods that divide this one, that whose nucleus is nearest, and how far that is.
  std::uint64_t divisor = 0;
  double log2_divisor_distance = HUGE_VAL;
};

std::optional<NewtonPass> newton_pass(const BigComplex& c, std::uint64_t period, long derivative_bits,
                                      const Progress& progress) {
  DirectIterator iterator(c, c);
  BigComplex derivative(WideComplex(1, 0), derivative_bits);
  WideComplex multiplier(1, 0);
  std::uint64_t divisor = 0;
  double log2_divisor_distance = HUGE_VAL;
  for (std::uint64_t step = 1; step < period; ++step) {
    const WideComplex z = iterator.z().to_wide();
    if (z.exponent > 1 << 20) return std::nullopt;
    if (period % step == 0) {
      const double log2_distance = z.log2_abs() - derivative.to_wide().log2_abs();
      // A multiple of the true period has the same nucleus, and must not win by rounding.
      if (log2_distance < log2_divisor_distance - 4) {
        divisor = step;
        log2_divisor_distance = log2_distance;
      }
    }
    if (step % 64 == 0) progress.report("nucleus", static_cast<double>(step) / static_cast<double>(period));
    multiplier = multiplier * z.times_power_of_two(1);
    derivative = rounded(iterator.z(), derivative_bits) * derivative;
    mpfr_mul_2ui(derivative.re.get(), derivative.re.get(), 1, MPFR_RNDN);
    mpfr_mul_2ui(derivative.im.get(), derivative.im.get(), 1, MPFR_RNDN);
    mpfr_add_ui(derivative.re.get(), derivative.re.get(), 1, MPFR_RNDN);
    iterator.step();
  }
  const WideComplex slope = derivative.to_wide();
  if (slope.is_zero()) return std::nullopt;
  return NewtonPass{iterator.z() / derivative, -(multiplier * slope).log2_abs(), divisor,
                    log2_divisor_distance};
}

// Each step doubles the digits gained since the start, so the precision grows with them.
std::optional<Minibrot> polish(const DecimalComplex& near, double log2_distance, std::uint64_t period,
                               const Progress& progress) {
  const double depth = std::max(0.0, -log2_distance);
  const BigComplex start(near, std::lround(depth) + 2 * kSpareBits);
  BigComplex c = start;
  double gained = 0;
  for (int attempt = 0; attempt < kMaxNewtonSteps; ++attempt) {
    const long bits = std::lround(depth + 4 * gained) + 3 * kSpareBits;
    c = rounded(c, bits);
    const auto pass = newton_pass(c, period, std::lround(2 * gained) + 2 * kSpareBits, progress);
    if (!pass) return std::nullopt;
    c.re = c.re - pass->correction.re;
    c.im = c.im - pass->correction.im;
    if (difference(c, start).log2_abs() > log2_distance + 3) return std::nullopt;
    // A correction below the rounding error says only that the error is that small.
    const double log2_error =
        std::max(pass->correction.to_wide().log2_abs(), 32.0 - static_cast<double>(bits));
    const bool has_converged = log2_error < pass->log2_size - kSpareBits / 2.0;
    if (pass->log2_divisor_distance < log2_error + 4 &&
        (has_converged || log2_error < -depth - kSpareBits / 2.0)) {
      period = pass->divisor;
    } else if (has_converged) {
      if (-pass->log2_size > scene::kMaxZoomLog10 * std::log2(10.0)) return std::nullopt;
      return Minibrot{period, c.to_decimal(pass->log2_size - kSpareBits),
                      Decimal::from_log2(-pass->log2_size)};
    }
    gained = std::clamp(-log2_error - depth, 0.0, std::max(0.0, (-pass->log2_size - depth) / 2));
  }
  return std::nullopt;
}

}  // namespace

std::optional<Minibrot> find_minibrot(const DecimalComplex& near, double log2_radius,
                                      std::uint64_t max_period, const Progress& progress) {
  std::vector<std::uint64_t> tried;
  // Where Newton's method runs away from one period, a smaller or a larger disc suggests another.
  for (const double widening : std::array{0, -1, -2, -4, -6, 1, 2, 4}) {
    const double log2_disc = log2_radius + widening;
    OrbitTracer orbit(
        {near, std::nullopt, log2_disc, log2_disc - kSpareBits, std::min(max_period, kMaxPeriod)});
    for (std::vector<WideComplex> points; !orbit.end(); points.clear()) {
      progress.count("period", orbit.points_traced(), "steps");
      orbit.advance(points, kMaxPeriod);
    }
    if (orbit.approaches().empty()) continue;
    const Approach& closest = orbit.approaches().back();
    if (orbit.end() == OrbitEnd::Cut || std::count(tried.begin(), tried.end(), closest.step) > 0) continue;
    tried.push_back(closest.step);
    if (auto found = polish(near, std::max(log2_radius, closest.log2_radius), closest.step, progress)) {
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace mandelscope::deep
