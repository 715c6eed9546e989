// Finds minibrots of guarded formulas. Nothing is known of such a formula's critical point, so its degree and
// the minibrot's size are measured. docs/formulas.md has the method.
#include "deep/find/guarded_minibrot.hpp"

#include <algorithm>

#include "deep/find/unskew.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::deep {
namespace {

struct PeriodEnd {
  WideComplex correction;  // Newton's, for a simple root
                           // The derivatives by the point: of z less the orbit's start, and of z itself one
                           // step earlier.
  WideMatrix slope;
  WideMatrix earlier_slope;
  std::uint64_t least_period;  // the first divisor of the period whose nucleus is here too
};

class NucleusSearch {
 public:
  NucleusSearch(const ExactProgram& formula, const BigComplex& start, const glm::dmat2& transform,
                double log2_reach, std::uint64_t period, const Progress& progress)
      : formula_(formula),
        start_(start),
        transform_(transform),
        log2_reach_(log2_reach),
        period_(period),
        progress_(progress),
        point_(start),
        log2_error_(log2_reach) {}

  std::optional<Minibrot> find() {
    // The minibrot's size is measured at an offset this many bits below it, where the cycle is as good as
    // that of z^d + c.
    constexpr double kProbeBits = 24;
    constexpr int kMostGuesses = 4;
    if (!approach(log2_reach_ - kProbeBits)) return std::nullopt;
    double log2_size = std::min(0.0, -2 * at_critical_.log2_scale());
    for (int guess = 0; guess < kMostGuesses; ++guess) {
      if (-log2_size > scene::kMaxZoomLog10 * std::log2(10.0) || !approach(log2_size - kNucleusBits))
        return std::nullopt;
      const std::optional<double> measured = log2_size_from(log2_size - kProbeBits);
      if (!measured || !(*measured < kLog2LargestSize)) return std::nullopt;
      if (*measured > log2_size - kProbeBits / 2) return minibrot_of(*measured);
      log2_size = *measured;
    }
    return std::nullopt;
  }

 private:
  Minibrot minibrot_of(double log2_size) const {
    return {period_, point_.to_decimal(log2_size - kNucleusBits),
            Decimal::from_log2(-log2_size + WideMatrix(transform_).log2_scale()),
            formula_.perturbation->recurrence->is_conformal
                ? transform_
                : unskewed_transform(transform_, at_critical_.values)};
  }

  // Raises the point's precision for that error. A root of multiplicity m needs m times the digits.
  void give_bits_for(double log2_error) {
    point_ = rounded(
        point_, std::lround(std::max(2.0, multiplicity_) * (std::max(0.0, -log2_error) + 2 * kNucleusBits)));
  }

  void step(FormulaTracer& orbit) const {
    if (orbit.steps() % 64 == 0)
      progress_.report("nucleus",
                       static_cast<double>(orbit.steps() % period_) / static_cast<double>(period_));
    orbit.step();
  }

  // What change_since gives after that many steps, by finite differences, for where its own subtraction has
  // cancelled.
  WideMatrix slope_by_differences(std::uint64_t steps) const {
    // The point may be far nearer to the nucleus than its last correction shows.
    const int log2_stride = static_cast<int>(log2_error_) - 2 * kNucleusBits;
    const auto gap_at = [&](double re, double im) {
      BigComplex point = rounded(point_, 2 * point_.re.bits());
      point += WideComplex(re, im, log2_stride);
      FormulaTracer orbit(formula_, point);
      const BigComplex first = orbit.exact_z();
      while (orbit.steps() < steps) step(orbit);
      return BigComplex(orbit.exact_z().re - first.re, orbit.exact_z().im - first.im);
    };
    const BigComplex here = gap_at(0, 0);
    const WideComplex right = difference(gap_at(1, 0), here);
    const WideComplex up = difference(gap_at(0, 1), here);
    const int unit = std::max(right.exponent, up.exponent);
    return WideMatrix({right.real(unit), right.imag(unit), up.real(unit), up.imag(unit)}, unit - log2_stride);
  }

  std::optional<PeriodEnd> trace_period() const {
    const double log2_same = std::min(log2_error_, log2_reach_ - kNucleusBits / 2.0);
    FormulaTracer orbit(formula_, point_);
    const WideMatrix of_start = orbit.jacobian();
    PeriodEnd end{.least_period = period_};
    while (orbit.steps() < period_) {
      if (orbit.has_escaped()) return std::nullopt;
      end.earlier_slope = orbit.jacobian();
      step(orbit);
      if (period_ % orbit.steps() != 0) continue;
      WideMatrix& slope = end.slope = change_since(of_start, orbit);
      constexpr int kMostLostBits = 16;
      if (slope.exponent < of_start.exponent - kMostLostBits) slope = slope_by_differences(orbit.steps());
      if (!orbit.z().is_zero() && slope.log2_scale() <= kZeroExponent) {
        if (orbit.steps() == period_) return std::nullopt;
        continue;
      }
      end.correction = orbit.z().is_zero() ? WideComplex() : preimage(slope, orbit.z());
      if (end.correction.log2_abs() < log2_same) end.least_period = std::min(end.least_period, orbit.steps());
    }
    return end;
  }

  // An orbit that starts at a critical value comes back to it as a power of the way to the nucleus. Newton's
  // step is that many times too short, which shows in how little of itself the last one took away.
  void measure_multiplicity(const WideComplex& correction) {
    constexpr double kHighest = 64;
    if (correction_.is_zero() || correction.is_zero()) return;
    const WideComplex left = correction / correction_;
    const double measured = multiplicity_ / (1 - left.real(0));
    // Far from the nucleus the ratio also shows how the orbit bends, and says nothing of the multiplicity.
    constexpr double kMostBend = 0.05;
    const bool is_straight = std::abs(left.imag(0)) < kMostBend * std::abs(1 - left.real(0));
    if (!is_straight || !(measured > 0 && measured < kHighest)) return;
    const double whole = std::max(1.0, std::round(measured));
    // A multiplicity counts as a whole number, unless it is clearly none even near the nucleus.
    constexpr double kNearBits = 8;
    constexpr double kClearlyOff = 0.02;
    const bool is_near = log2_error_ < log2_reach_ - kNearBits;
    multiplicity_ = is_near && std::abs(measured - whole) > kClearlyOff ? measured : whole;
  }

  // Takes Newton's steps until the error is below that goal. False if Newton's method runs away, or stalls.
  bool approach(double log2_goal) {
    constexpr int kMostSlowPasses = 32;
    constexpr double kLeastGain = 8;  // bits, of a pass that is not slow
    while (log2_error_ > log2_goal) {
      give_bits_for(log2_error_);
      const std::optional<PeriodEnd> last = trace_period();
      if (!last || slow_passes_ > kMostSlowPasses) return false;
      measure_multiplicity(last->correction);
      correction_ = last->correction;
      const WideMatrix& slope = multiplicity_ > 1 ? last->earlier_slope : last->slope;
      if (slope.log2_scale() > kZeroExponent) at_critical_ = slope;
      point_ += correction_ * WideComplex(-multiplicity_, 0);
      if (preimage(WideMatrix(transform_), difference(point_, start_)).log2_abs() > log2_reach_) return false;
      // A correction far below the last says only that the error is within the digits that it had.
      const double log2_step = std::max(correction_.log2_abs(), log2_error_ - kNucleusBits);
      slow_passes_ += log2_step > log2_error_ - kLeastGain ? 1 : 0;
      log2_error_ = log2_step;
      if (last->least_period == period_) continue;
      period_ = last->least_period;
      correction_ = {};
      log2_error_ = std::max(log2_error_, log2_goal + 1);
    }
    return true;
  }

  // The multiplier of the cycle that a point at that offset from the nucleus has reached after one period.
  double log2_multiplier_at(double log2_offset) const {
    const WideComplex offset =
        preimage(at_critical_, WideComplex::from_log2(log2_offset + at_critical_.log2_scale()));
    BigComplex beside = point_;
    beside += offset;
    FormulaTracer orbit(formula_, beside);
    double sum = 0;
    while (orbit.steps() < 2 * period_) {
      step(orbit);
      if (orbit.steps() > period_) sum += orbit.step_jacobian().log2_scale();
    }
    return sum;
  }

  // The minibrot's size, measured at that offset. Within a minibrot of degree d, the multiplier is d (offset
  // / size)^(d - 1). Nothing if it does not vanish at the nucleus.
  std::optional<double> log2_size_from(double log2_offset) {
    constexpr double kStride = 8;        // bits, between two offsets
    constexpr double kLeastPower = 0.2;  // far above what a cycle that merely repels gives
    give_bits_for(log2_offset - kStride);
    const double outer = log2_multiplier_at(log2_offset);
    double power = (outer - log2_multiplier_at(log2_offset - kStride)) / kStride;
    if (!(power > kLeastPower)) return std::nullopt;
    if (std::abs(power - std::round(power)) < 0.01) power = std::round(power);
    return log2_offset - (outer - std::log2(power + 1)) / power;
  }

  const ExactProgram& formula_;
  const BigComplex& start_;
  glm::dmat2 transform_;
  double log2_reach_;
  std::uint64_t period_;
  const Progress& progress_;
  BigComplex point_;
  double log2_error_;
  WideComplex correction_;  // the last, before it was multiplied
  double multiplicity_ = 1;
  WideMatrix at_critical_ =
      WideMatrix::identity();  // how the point moves z where it meets the critical point
  int slow_passes_ = 0;
};

}  // namespace

std::optional<Minibrot> settle_on_guarded(const ExactProgram& formula, const BigComplex& start,
                                          const glm::dmat2& transform, double log2_reach,
                                          std::uint64_t period, const Progress& progress) {
  return NucleusSearch(formula, start, transform, log2_reach, period, progress).find();
}

}  // namespace mandelscope::deep
