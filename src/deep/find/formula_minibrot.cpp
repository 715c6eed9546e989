#include "deep/find/formula_minibrot.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "deep/find/guarded_minibrot.hpp"
#include "deep/find/sunflower.hpp"
#include "deep/find/unskew.hpp"
#include "deep/reference/formula_tracer.hpp"
#include "formula/catalogue/situation.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::deep {
namespace {

// A step at which the orbit of the starting point comes back near to its start, and how far on the screen
// that puts a nucleus.
struct Candidate {
  std::uint64_t period = 0;
  double log2_distance = 0;
};

bool is_invertible(const FormulaTracer& orbit) {
  return orbit.jacobian().log2_scale() > kZeroExponent;
}

// A cycle has a whole number of turns through the lines.
bool may_end_a_period(const FormulaTracer& orbit) {
  return orbit.next_phase() == 0 && is_invertible(orbit);
}

struct Candidates {
  std::vector<Candidate> found;  // those within the radius by period, and then those just outside it
  bool was_cut = false;          // whether the orbit would have gone on
};

Candidates candidates_near(const ExactProgram& formula, const BigComplex& point, const WideMatrix& transform,
                           double log2_radius, std::uint64_t max_period, const Progress& progress) {
  constexpr double kWidening = 2;
  // In a folded formula Newton's method often fails, or ends on a cycle that is no minibrot.
  constexpr std::size_t kMost = 12;
  std::vector<Candidate> found;
  FormulaTracer orbit(formula, point);
  const WideMatrix of_start = orbit.jacobian();
  while (orbit.steps() < max_period && !orbit.has_escaped() && found.size() < kMost) {
    if (orbit.steps() % 64 == 0) progress.count("period", orbit.steps(), "steps");
    orbit.step();
    const WideMatrix slope = change_since(of_start, orbit);
    if (orbit.next_phase() != 0 || slope.log2_scale() <= kZeroExponent) continue;
    const double distance = preimage(slope * transform, orbit.z()).log2_abs();
    if (distance < log2_radius + kWidening) found.push_back({orbit.steps(), distance});
  }
  std::stable_partition(found.begin(), found.end(),
                        [&](const Candidate& each) { return each.log2_distance < log2_radius; });
  return {std::move(found), orbit.steps() == max_period};
}

struct PeriodPass {
  WideComplex correction;  // Newton's
  WideMatrix jacobian;
  double log2_size = 0;        // of the minibrot, if the point is its nucleus
  std::uint64_t least_period;  // the first divisor of the period whose nucleus is here too
};

std::optional<PeriodPass> period_pass(const ExactProgram& formula, const BigComplex& c, std::uint64_t period,
                                      double log2_same, const Progress& progress) {
  const int degree = graph::degree_of(formula.perturbation->recurrence->power_map->lines.lines().front());
  FormulaTracer orbit(formula, c);
  WideMatrix multiplier = WideMatrix::identity();
  // Near the nucleus the steps so far act as the first line would, on z and c scaled by these two.
  const auto log2_size = [&] {
    return -orbit.jacobian().log2_scale() - multiplier.log2_scale() / (degree - 1);
  };
  // On an axis where a hybrid's lines agree, the orbit may be back at zero in the middle of a turn. The
  // multiplier vanishes there, so the size is that of this first return.
  std::optional<double> log2_first_size;
  std::uint64_t least_period = period;
  for (orbit.step(); orbit.steps() < period && !orbit.has_escaped();
       multiplier = orbit.step_jacobian() * multiplier) {
    if (orbit.steps() % 64 == 0)
      progress.report("nucleus", static_cast<double>(orbit.steps()) / static_cast<double>(period));
    if (least_period == period && is_invertible(orbit) &&
        preimage(orbit.jacobian(), orbit.z()).log2_abs() < log2_same) {
      if (!log2_first_size) log2_first_size = log2_size();
      if (period % orbit.steps() == 0 && may_end_a_period(orbit)) least_period = orbit.steps();
    }
    orbit.step();
  }
  if (orbit.steps() < period || !may_end_a_period(orbit)) return std::nullopt;
  return PeriodPass{preimage(orbit.jacobian(), orbit.z()), orbit.jacobian(),
                    log2_first_size.value_or(log2_size()), least_period};
}

// With a Jacobian in doubles, a pass gains at most their digits.
std::optional<Minibrot> settle_on(const ExactProgram& formula, const BigComplex& start,
                                  const glm::dmat2& transform, double log2_reach, std::uint64_t period,
                                  const Progress& progress) {
  constexpr int kMostSlowPasses = 32;

  const double log2_same = log2_reach - kNucleusBits / 2.0;
  BigComplex c = start;
  double log2_error = log2_reach;
  for (int slow_passes = 0; slow_passes < kMostSlowPasses;) {
    c = rounded(c, std::lround(std::max(0.0, -log2_error)) + 4 * kNucleusBits);
    const auto pass = period_pass(formula, c, period, std::min(log2_error, log2_same), progress);
    if (!pass) return std::nullopt;
    c += -pass->correction;
    if (preimage(WideMatrix(transform), difference(c, start)).log2_abs() > log2_reach) return std::nullopt;
    // A correction below the rounding error says only that the error is that small.
    const double log2_step = std::max(pass->correction.log2_abs(), 32.0 - static_cast<double>(c.re.bits()));
    slow_passes += log2_step > log2_error - 8;
    log2_error = log2_step;
    if (std::exchange(period, pass->least_period) != pass->least_period) continue;
    if (-pass->log2_size > scene::kMaxZoomLog10 * std::log2(10.0)) return std::nullopt;
    // Until the point is nearer than `log2_same`, an earlier return to zero may have inflated the size.
    if (log2_error > std::min(pass->log2_size - kNucleusBits / 2.0, log2_same - 1)) continue;
    if (!(pass->log2_size < kLog2LargestSize)) return std::nullopt;
    const double log2_zoom = -pass->log2_size + WideMatrix(transform).log2_scale();
    return Minibrot{period, c.to_decimal(pass->log2_size - kNucleusBits), Decimal::from_log2(log2_zoom),
                    formula.perturbation->recurrence->is_conformal
                        ? transform
                        : unskewed_transform(transform, pass->jacobian.values)};
  }
  return std::nullopt;
}

}  // namespace

std::string_view why_no_minibrots(const catalogue::Fractal& fractal) {
  const auto recurrence = catalogue::recurrence_of(fractal);
  if (!recurrence->loop_reads_point) return "a Julia set has no minibrots";
  return recurrence->deciding_variables > 1 ? "a formula of several variables has no minibrots to find" : "";
}

std::optional<Minibrot> find_minibrot(const catalogue::Fractal& fractal, const DecimalComplex& near,
                                      const glm::dmat2& transform, double log2_radius,
                                      std::uint64_t max_period, const Progress& progress) {
  // Bounds the wait where there is no period to find.
  constexpr std::uint64_t kLongestSearch = 10'000'000;
  constexpr int kAttempts = 32;
  if (const std::string_view cause = why_no_minibrots(fractal); !cause.empty())
    throw InputError(std::string(cause));
  if (catalogue::recurrence_of(fractal)->is_quadratic()) {
    std::optional<Minibrot> found = find_minibrot(near, log2_radius, max_period, progress);
    if (found) found->transform = transform;
    return found;
  }
  const std::shared_ptr<const ExactProgram> program = exact_program_of(fractal, "finding a minibrot");
  const ExactProgram& formula = *program;
  const bool is_guarded = formula.perturbation->is_guarded();
  const auto settle = is_guarded ? settle_on_guarded : settle_on;
  // A guarded step is dearer.
  const std::uint64_t allowed = is_guarded ? kLongestSearch / 16 : kLongestSearch;
  std::uint64_t longest = std::min(max_period, allowed);
  // A fold may lie between the point and every nucleus that its orbit suggests. Then points around it are
  // tried.
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    BigComplex start(near, std::lround(std::max(0.0, -log2_radius)) + 2 * kNucleusBits);
    start += sunflower_offset(attempt, kAttempts, transform, log2_radius);
    const Candidates candidates =
        candidates_near(formula, start, WideMatrix(transform), log2_radius, longest, progress);
    // Where orbits wander for ever, the other attempts share the time of one.
    if (candidates.was_cut && candidates.found.empty()) longest = std::min(longest, allowed / kAttempts);
    for (const Candidate& each : candidates.found) {
      if (auto found = settle(formula, start, transform, std::max(log2_radius, each.log2_distance) + 2,
                              each.period, progress))
        return found;
    }
  }
  return std::nullopt;
}

}  // namespace mandelscope::deep
