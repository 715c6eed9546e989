#include "orbit/orbit.hpp"

#include <algorithm>
#include <cmath>

#include "orbit/fixed_iterator.hpp"

namespace mandelscope {
namespace {

// Notices when an orbit has settled into an attracting cycle. It compares the points nearest zero, where a
// double tells apart what would look alike anywhere else on the cycle.
class AttractionWatch {
 public:
  bool has_settled(const WideComplex& z, std::uint64_t step) {
    if (multiplier_.exponent < 0 && std::abs(z.exponent - nearest_.exponent) <= 1 && has_returned(z)) {
      return true;
    }
    if (step >= next_restart_ || is_clearly_nearer(z)) {
      if (step >= next_restart_) next_restart_ = 2 * step + 1;
      nearest_ = z;
      multiplier_ = {1, 0};
    }
    multiplier_ = multiplier_ * z.times_power_of_two(1);
    return false;
  }

 private:
  bool has_returned(const WideComplex& z) const {
    const WideComplex drift = z - nearest_;
    if (drift.exponent > z.exponent - 30) return false;
    const double contraction = 1 - std::exp2(multiplier_.log2_abs());
    return contraction > 0 && drift.log2_abs() < z.log2_abs() - 30 + std::log2(contraction);
  }

  bool is_clearly_nearer(const WideComplex& z) const { return z.exponent < nearest_.exponent - 1; }

  WideComplex nearest_;
  WideComplex multiplier_{1, 0};
  std::uint64_t next_restart_ = 0;
};

double norm_of(const WideComplex& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}

// Notes a new closest approach, and says whether the request's disc now covers zero.
bool covers_zero(const WideComplex& z, const WideComplex& derivative, double log2_radius, Orbit& orbit) {
  const double record = orbit.approaches.empty() ? HUGE_VAL : orbit.approaches.back().log2_radius;
  if (z.exponent - derivative.exponent - 2 > record) return false;
  const double radius = z.log2_abs() - derivative.log2_abs();
  const bool covered = radius < log2_radius;
  if (covered || radius < record - 1) orbit.approaches.push_back({orbit.points.size() - 1, radius});
  return covered;
}

}  // namespace

Orbit trace_orbit(const OrbitRequest& request, ThreadPool& pool, const Progress& progress) {
  const long resolution_bits = std::max(64L, std::lround(-request.log2_resolution));
  // A Julia orbit that passes near zero is squared, with nothing added to keep its neighbours apart.
  const long max_bits = request.julia ? 2 * resolution_bits : resolution_bits;
  const BigComplex point(request.point, max_bits + 32);
  const BigComplex constant = request.julia ? BigComplex(*request.julia, max_bits + 32) : point;
  FixedIterator iterator(request.julia ? point : BigComplex(WideComplex(), 53), constant, max_bits, pool);

  const double escape_norm = std::max(16.0, 4 * std::sqrt(norm_of(constant.to_wide())));
  const WideComplex derivative_gain(request.julia ? 0 : 1, 0);
  WideComplex derivative(request.julia ? 1 : 0, 0);
  const std::uint64_t steps_per_report = std::max(1L, 100'000 / max_bits);
  AttractionWatch attraction;
  Orbit orbit;
  // Costs no memory until it is used, and saves copying a long orbit as it grows.
  orbit.points.reserve(std::min<std::uint64_t>(request.max_steps + 1, 1 << 21));
  for (std::uint64_t step = 0, next_report = 0;; ++step) {
    const WideComplex z = iterator.value();
    orbit.points.push_back(z);
    const auto finish = [&](OrbitEnd end) {
      orbit.end = end;
      return std::move(orbit);
    };
    if (step > 0 || request.julia) {
      if (covers_zero(z, derivative, request.log2_radius, orbit)) return finish(OrbitEnd::Period);
      if (z.exponent > 0 && norm_of(z) > escape_norm) return finish(OrbitEnd::Escaped);
      if (z.is_zero() || attraction.has_settled(z, step)) return finish(OrbitEnd::Attracted);
      if (step >= request.max_steps) return finish(OrbitEnd::Cut);
    }
    if (step == next_report) {
      next_report += steps_per_report;
      const double by_steps = static_cast<double>(step) / static_cast<double>(request.max_steps + 1);
      const double by_depth =
          orbit.approaches.empty() ? 0 : orbit.approaches.back().log2_radius / request.log2_radius;
      progress.report("reference orbit", std::clamp(std::max(by_steps, by_depth), 0.0, 1.0));
    }
    derivative = z.times_power_of_two(1) * derivative + derivative_gain;
    // An error here is worth a shift of the point by error / derivative, so precision can taper off.
    iterator.step(std::max(64L, resolution_bits - derivative.exponent));
  }
}

}  // namespace mandelscope
