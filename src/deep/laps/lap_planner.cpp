#include "deep/laps/lap_planner.hpp"

#include <algorithm>
#include <functional>

namespace mandelscope::deep {
namespace {

constexpr std::uint64_t kShortestLap = 8;
// A skip counts its steps in 31 bits.
constexpr std::uint64_t kLongestLap = 1 << 30;

// Bounds the memory of the visits. An approach after so many starts no lap.
constexpr std::size_t kMostVisits = 1 << 21;
// A series is built once it would have saved half of its cost, since more laps usually follow.
constexpr double kWorthOfSavings = 2;
// A Julia orbit that passes zero needs more bits after it. A series has these to spare.
constexpr double kJuliaSeriesBits = 64;

// The times below are nanoseconds on one core with AVX-512. Only their ratios matter.
constexpr double kSumTime = 90;      // of each result in long digits
constexpr double kProductTime = 25;  // of each product in it, besides its digits
constexpr double kLapTime = 400;     // of each lap's wide numbers, and of its place in a table

// The time of the digits of one product: quadratic for short numbers, and linear where transforms take over.
double digit_time(double bits) {
  const double digits = std::max(0.0, bits) / LongArithmetic::kUsualDigitBits + 4;
  return std::min(0.07 * digits * digits, 6 * digits);
}

// The time of one step z^2 + c, by the quicker of the iterators in fixed point and in long digits.
double step_time(double bits) {
  return 40 + std::min(1.2e-4 * bits * bits + 0.04 * bits, digit_time(bits) + kSumTime);
}

// The time that a lap's digits take: in the square, and in each stage of Horner's rule.
double lap_digit_time(const Lap& lap, int degree, double log2_w, double log2_error) {
  const double bits = log2_w - log2_error;
  double time = digit_time(bits);
  for (int power = 0; power < degree; ++power) time += digit_time(bits - power * lap.bits_per_term(log2_w));
  return time;
}

double lap_time(const Lap& lap, int degree, double log2_w, double log2_error) {
  return kLapTime + (degree + 1) * (kSumTime + kProductTime) +
         lap_digit_time(lap, degree, log2_w, log2_error);
}

}  // namespace

void LapGauge::take_rest(const Lap& lap, const WideComplex& factor) {
  const WideComplex term = WideComplex::from_log2(growth_.log2_abs() + lap.log2_sigma);
  add_to_sigma(term.re, term.exponent);
  growth_ = growth_ * factor;
}

// The time to build a series of that degree. The higher a coefficient is, the fewer digits it has.
double LapPlanner::Cost::building(int degree) const {
  const double products = (degree + 2) * (degree + 2) / 4.0;
  return jets * ((degree + 3) * kSumTime + products * kProductTime) +
         digit_work * (1 + 0.75 * degree + degree * degree / 10.0);
}

void LapPlanner::begin(const LapOrbit& orbit) {
  orbit_ = orbit;
  if (candidates_.empty()) log2_first_error_ = orbit.tolerance.log2_resolution;
  for (Candidate& candidate : candidates_) candidate.counted_until = 0;
}

void LapPlanner::note_approach(std::uint64_t steps, const WideComplex& z, const LapGauge& gauge) {
  if (steps > kLongestLap || visits_.size() == kMostVisits) return;
  const double log2_w = 2 * z.log2_abs();
  const double log2_error = orbit_.tolerance.log2_error(z * gauge.growth());
  const Lap lap{steps, z, gauge.growth(), gauge.log2_sigma()};
  const bool is_record = candidates_.empty() || log2_w < 2 * candidates_.back().lap.end.log2_abs() - 1;
  if (is_record && steps >= kShortestLap && !lap.growth.is_zero()) {
    const std::optional<int> degree = lap.degree_for(log2_w, orbit_.tolerance.log2_resolution);
    if (degree && *degree <= kDegrees.back()) {
      candidates_.push_back({lap, *degree});
      least_sigma_exponent_ = std::min(least_sigma_exponent_, gauge.sigma_exponent());
    }
  }
  if (!candidates_.empty())
    visits_.push_back({steps, static_cast<float>(log2_w), static_cast<float>(log2_error)});
}

// Estimates a lap's cost by replaying the visits within it. Between two visits the precision tapers about
// evenly.
LapPlanner::Cost LapPlanner::cost_of(const Lap& lap) const {
  Cost cost;
  std::uint64_t step = 0;
  double log2_error = log2_first_error_;
  const auto pass = [&](const Visit& visit) {
    if (visit.step < step) return;
    const double log2_w = visit.log2_w;
    // The derivative falls by a factor of z at the visit itself.
    const double bits = -(log2_error + std::max(log2_error, visit.log2_error - log2_w / 2)) / 2;
    const auto steps = static_cast<double>(visit.step - step);
    cost.tracing += steps * step_time(bits);
    cost.jets += steps;
    cost.digit_work += steps * digit_time(bits);
    step = visit.step;
    log2_error = visit.log2_error;
    const LapBook::Choice choice =
        book_.choose(log2_w, log2_error, lap.steps - std::max(step, std::uint64_t{1}));
    if (choice.series == nullptr) return;
    const Lap& shorter = choice.series->lap();
    cost.tracing += lap_time(shorter, choice.degree, log2_w, log2_error);
    if (step > 0) {
      cost.jets += 2 * choice.degree;
      cost.digit_work += 2 * lap_digit_time(shorter, choice.degree, log2_w, log2_error);
    }
    step += shorter.steps;
    log2_error += shorter.growth.exponent;
  };
  pass({0, static_cast<float>(2 * lap.end.log2_abs()), static_cast<float>(log2_error)});
  for (const Visit& visit : visits_) {
    if (visit.step > lap.steps) break;
    pass(visit);
  }
  return cost;
}

double LapPlanner::log2_build_error(const WideComplex& derivative) const {
  const OrbitTolerance& tolerance = orbit_.tolerance;
  return std::max(tolerance.log2_floor,
                  tolerance.log2_resolution + std::min(0, derivative.exponent) - kJuliaSeriesBits);
}

// Credits a candidate with the time that its series would save. The laps that follow are predicted by the
// first two terms of the series, in wide doubles.
void LapPlanner::count_savings(Candidate& candidate, LapStart start) {
  const Lap& lap = candidate.lap;
  const double first_step_time = step_time(-log2_first_error_ - lap.growth.exponent / 2.0);
  decltype(candidate.savings) tracing{};
  for (std::uint64_t laps = 1; laps <= kLingeringLaps && lap.steps <= orbit_.max_steps - start.step; ++laps) {
    const double log2_w = 2 * start.z.log2_abs();
    const double log2_error = orbit_.tolerance.log2_error(start.derivative);
    const std::optional<int> degree = lap.degree_for(log2_w, log2_error);
    if (!degree || *degree > kDegrees.back() || log2_w > candidate.log2_reach) return;
    const LapSeries* built = book_.choose(log2_w, log2_error, lap.steps).series;
    if (built == nullptr || built->lap().steps < lap.steps) {
      if (!candidate.cost) candidate.cost = cost_of(lap);
      const double share = step_time(-log2_error - lap.growth.exponent / 2.0) / first_step_time;
      const double saving = candidate.cost->tracing * share - lap_time(lap, *degree, log2_w, log2_error);
      for (std::size_t account = 0; account < kDegrees.size(); ++account) {
        if (kDegrees[account] < std::max(*degree, candidate.least_degree)) continue;
        candidate.savings[account] += std::max(0.0, saving);
        tracing[account] += candidate.cost->tracing * share;
      }
    }
    start.step += lap.steps;
    candidate.counted_until = start.step;
    if (laps == kLingeringLaps) {
      // With a series, pixels can skip around the lap's cycle, which is worth more than the orbit's whole
      // time.
      candidate.lingers = true;
      std::ranges::transform(candidate.savings, tracing, candidate.savings.begin(), std::plus());
    }
    start.z = lap.end + lap.growth * start.z * start.z;
    start.derivative = start.derivative * lap.growth;
    if (start.z.log2_abs() < orbit_.log2_radius + start.derivative.log2_abs()) return;
    start.derivative = start.derivative * start.z.times_power_of_two(1);
    if (!orbit_.is_julia) start.derivative = start.derivative + WideComplex(1, 0);
  }
}

// Takes up the candidate's degree whose savings, times `worth`, most exceed the cost of its series, if that
// beats the plan so far.
void LapPlanner::Plan::consider(Candidate& other, double worth) {
  for (std::size_t account = 0; account < kDegrees.size() && other.cost; ++account) {
    const double other_excess = worth * other.savings[account] - other.cost->building(kDegrees[account]);
    if (other_excess > excess) *this = {&other, kDegrees[account], other_excess};
  }
}

LapPlanner::Plan LapPlanner::plan_at(const LapStart& start, std::uint64_t least_steps) {
  const double log2_w = 2 * start.z.log2_abs();
  Plan plan;
  for (Candidate& candidate : candidates_) {
    if (candidate.lap.bits_per_term(log2_w) < kLeastTermBits) break;
    if (candidate.lap.steps < least_steps || start.step < candidate.counted_until) continue;
    count_savings(candidate, start);
    plan.consider(candidate, kWorthOfSavings);
  }
  if (plan.candidate == nullptr) return plan;
  if (book_.is_empty() && !plan.candidate->lingers &&
      plan.excess < kWorthOfSavings * orbit_.least_seconds * 1e9)
    return {};
  // Building a series goes through the shorter laps again, at a higher price, so their series may be worth
  // having first.
  const Cost& cost = *plan.candidate->cost;
  Plan earlier;
  for (Candidate* shorter = candidates_.data(); shorter != plan.candidate; ++shorter)
    earlier.consider(*shorter, cost.building(plan.degree) / cost.tracing);
  return earlier.candidate != nullptr ? earlier : plan;
}

LapBook::Choice LapPlanner::choose(const LapStart& start, std::uint64_t least_steps,
                                   const LongComplex& constant, const Progress& progress) {
  for (;;) {
    LapBook::Choice choice = book_.choose(
        2 * start.z.log2_abs(), orbit_.tolerance.log2_error(start.derivative), orbit_.max_steps - start.step);
    if (choice.series != nullptr && choice.series->lap().steps < least_steps) choice = {};
    const Plan plan = plan_at(start, choice.series != nullptr ? choice.series->lap().steps + 1 : least_steps);
    if (plan.candidate == nullptr) return choice;
    plan.candidate->log2_reach =
        book_.build(plan.candidate->lap, plan.degree, constant,
                    {log2_build_error(start.derivative), orbit_.tolerance.log2_floor}, progress);
    for (Candidate& candidate : candidates_)
      candidate = {candidate.lap, candidate.least_degree, candidate.log2_reach};
  }
}

}  // namespace mandelscope::deep
