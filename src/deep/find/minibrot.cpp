#include "deep/find/minibrot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>

#include "deep/reference/orbit.hpp"
#include "numeric/big_float.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::deep {
namespace {

constexpr int kMaxNewtonSteps = 64;
// A slope has at least this many bits, so the last correction adds them.
constexpr int kSlopeBits = 14;
// Bounds the wait where there is no period to find. A step is one move, and a lap takes as long as several.
constexpr std::uint64_t kMaxMoves = 50'000'000;
constexpr std::uint64_t kMovesPerLap = 16;

// One period of the orbit of c.
struct NewtonPass {
  BigComplex c;
  BigComplex z;
  WideComplex derivative;
  double log2_size = 0;  // of the minibrot, if the point is its nucleus
  // Among the periods that divide this one, the one whose nucleus is nearest, and the distance to that
  // nucleus.
  std::uint64_t divisor = 0;
  double log2_divisor_distance = HUGE_VAL;
};

// Traces until the orbit ends, or for that many moves.
void trace_on(OrbitTracer& orbit, std::uint64_t most_moves, const std::function<void()>& report) {
  Segment segment;
  for (std::uint64_t moves = 0; !orbit.end() && moves < most_moves;
       moves += segment.points.size() + (kMovesPerLap - 1) * segment.laps.size()) {
    report();
    segment.points.clear();
    segment.laps.clear();
    orbit.advance(segment, kMaxMoves);
  }
}

std::optional<NewtonPass> newton_pass(const BigComplex& c, std::uint64_t period, ThreadPool& pool,
                                      const Progress& progress) {
  const auto log2_resolution = -static_cast<double>(c.re.bits());
  OrbitTracer orbit({.point = c.to_decimal(log2_resolution - 8),
                     .log2_radius = kZeroExponent,
                     .log2_resolution = log2_resolution,
                     .max_steps = period,
                     .only_escapes = true},
                    pool, progress);
  trace_on(orbit, std::numeric_limits<std::uint64_t>::max(), [&] {
    progress.report("nucleus", static_cast<double>(orbit.steps()) / static_cast<double>(period));
  });
  NewtonPass pass{c, orbit.exact_point(), orbit.derivative()};
  WideComplex growth = orbit.growth();
  // An orbit that has escaped needs no more digits than a double's.
  WideComplex z = orbit.point();
  for (std::uint64_t step = orbit.steps(); step < period; ++step) {
    if (z.exponent > 1 << 20) return std::nullopt;
    growth = growth * z.times_power_of_two(1);
    pass.derivative = pass.derivative * z.times_power_of_two(1) + WideComplex(1, 0);
    z = z * z + c.to_wide();
    pass.z = {z, 64};
  }
  if (pass.derivative.is_zero()) return std::nullopt;
  pass.log2_size = -(growth * pass.derivative).log2_abs();
  for (const Approach& approach : orbit.approaches()) {
    // A multiple of the true period has the same nucleus, and must not win by rounding.
    if (approach.step == period || period % approach.step != 0 ||
        approach.log2_radius >= pass.log2_divisor_distance - 4)
      continue;
    pass.divisor = approach.step;
    pass.log2_divisor_distance = approach.log2_radius;
  }
  return pass;
}

// The slope for Newton's step. The derivative has at most a double's digits. Once the secant through two
// passes agrees with it, that has more.
BigComplex slope_of(const NewtonPass& pass, const std::optional<NewtonPass>& before) {
  BigComplex derivative(pass.derivative, pass.c.re.bits());
  if (!before) return derivative;
  const BigComplex run(pass.c.re - before->c.re, pass.c.im - before->c.im);
  if (run.to_wide().is_zero()) return derivative;
  const BigComplex z = rounded(pass.z, pass.c.re.bits());
  const BigComplex secant = BigComplex(z.re - before->z.re, z.im - before->z.im) / run;
  return difference(secant, derivative).log2_abs() < pass.derivative.log2_abs() - kSlopeBits ? secant
                                                                                             : derivative;
}

// Newton's method for the nucleus. Each step gains up to as many digits as were gained since the start, so
// the precision grows with them.
std::optional<Minibrot> polish(const DecimalComplex& near, double log2_distance, std::uint64_t period,
                               ThreadPool& pool, const Progress& progress) {
  const double depth = std::max(0.0, -log2_distance);
  const BigComplex start(near, std::lround(depth) + 2 * kNucleusBits);
  BigComplex c = start;
  double next_gain = 0;
  std::optional<NewtonPass> before;
  for (int attempt = 0; attempt < kMaxNewtonSteps; ++attempt) {
    const long bits = std::lround(depth + next_gain) + 3 * kNucleusBits;
    c = rounded(c, bits);
    const auto pass = newton_pass(c, period, pool, progress);
    if (!pass) return std::nullopt;
    const BigComplex correction = pass->z / slope_of(*pass, before);
    before = pass;
    c = rounded({c.re - correction.re, c.im - correction.im}, bits);
    if (difference(c, start).log2_abs() > log2_distance + 3) return std::nullopt;
    // A correction below the rounding error says only that the error is that small.
    const double log2_error = std::max(correction.to_wide().log2_abs(), 32.0 - static_cast<double>(bits));
    const bool has_converged = log2_error < pass->log2_size - kNucleusBits + kSlopeBits;
    if (pass->log2_divisor_distance < log2_error + 4 &&
        (has_converged || log2_error < -depth - kNucleusBits / 2.0)) {
      period = pass->divisor;
    } else if (has_converged) {
      if (-pass->log2_size > scene::kMaxZoomLog10 * std::log2(10.0)) return std::nullopt;
      return Minibrot{period, c.to_decimal(pass->log2_size - kNucleusBits),
                      Decimal::from_log2(-pass->log2_size)};
    }
    next_gain = std::clamp(4 * (-log2_error - depth), 0.0, std::max(0.0, -pass->log2_size - depth));
  }
  return std::nullopt;
}

}  // namespace

std::optional<Minibrot> find_minibrot(const DecimalComplex& near, double log2_radius,
                                      std::uint64_t max_period, const Progress& progress) {
  ThreadPool pool;
  std::vector<std::uint64_t> tried;
  // Where Newton's method runs away from one period, a smaller or a larger disc suggests another.
  for (const double widening : std::array{0, -1, -2, -4, -6, 1, 2, 4}) {
    const double log2_disc = log2_radius + widening;
    OrbitTracer orbit({near, std::nullopt, log2_disc, log2_disc - kNucleusBits, max_period}, pool, progress);
    trace_on(orbit, kMaxMoves, [&] { progress.count("period", orbit.steps(), "steps"); });
    if (orbit.approaches().empty()) continue;
    const Approach& closest = orbit.approaches().back();
    if (orbit.end().value_or(OrbitEnd::Cut) == OrbitEnd::Cut ||
        std::count(tried.begin(), tried.end(), closest.step) > 0)
      continue;
    tried.push_back(closest.step);
    if (auto found = polish(near, std::max(log2_radius, closest.log2_radius), closest.step, pool, progress)) {
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace mandelscope::deep
