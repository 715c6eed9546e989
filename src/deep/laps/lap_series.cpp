#include "deep/laps/lap_series.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mandelscope::deep {
namespace {

// Each of the many roundings of a series stays this far below the error that is allowed.
constexpr int kRoundingBits = 6;
// The series' derivative becomes a skip's factor. Its errors do not average out over many laps, so it has at
// least these bits.
constexpr double kFactorBits = 44;
// A pixel that cannot take a lap's skip rebases, and is then rounded to the size of w. So w may be only this
// many bits above the skip's radii for z and c.
constexpr double kZRadiusSlack = 3;
constexpr double kCRadiusSlack = 5;
// While a series is built, single steps are joined to its skip this many at a time.
constexpr std::size_t kPointsPerRun = 64;

}  // namespace

std::optional<int> Lap::degree_for(double log2_w, double log2_error) const {
  const double bits = bits_per_term(log2_w);
  if (bits < kLeastTermBits) return std::nullopt;
  return static_cast<int>(std::ceil(std::max(log2_w + 1 - log2_error, kFactorBits) / bits));
}

// The first lap's skip, moved to z = w.
Series LapSeries::skip_at(const WideComplex& w, int degree) const {
  Series skip = first_skip_;
  skip.a = slopes_[degree - 1];
  for (int power = degree - 1; power-- > 0;) skip.a = skip.a * w + slopes_[power];
  skip.b = first_skip_.b + first_skip_.a * first_skip_.s * w;
  skip.q = (first_skip_.q + WideComplex(3, 0) * first_skip_.k * w) * first_skip_.a / skip.a;
  return skip;
}

LapBook::LapBook(int digit_bits, ThreadPool& pool) : arithmetic_(digit_bits, pool), number_(1) {}

LapBook::~LapBook() = default;

LapBook::Choice LapBook::choose(double log2_w, double log2_error, std::uint64_t max_steps) const {
  for (auto series = series_.rbegin(); series != series_.rend(); ++series) {
    if (series->lap_.steps > max_steps || log2_w > series->log2_reach_ || log2_error < series->log2_error_)
      continue;
    const std::optional<int> degree = series->lap_.degree_for(log2_w, log2_error);
    if (degree && *degree < std::ssize(series->coefficients_)) return {&*series, *degree};
  }
  return {};
}

bool LapBook::is_empty() const {
  return series_.empty();
}

LapPolynomial LapBook::polynomial_of(std::uint64_t lap_steps) const {
  constexpr double kDoubleBits = 50;
  const LapSeries& series =
      *std::ranges::find(series_, lap_steps, [](const LapSeries& each) { return each.lap_.steps; });
  const Series& skip = series.first_skip_;
  const double term_bits =
      std::max<double>(kLeastTermBits, kDoubleBits / static_cast<double>(series.slopes_.size()));
  LapPolynomial polynomial{lap_steps,           {},     skip.b,
                           skip.a * skip.s,     skip.t, -term_bits - series.lap_.log2_sigma,
                           skip.log2_c_radius()};
  for (const LongComplex& coefficient : series.coefficients_)
    polynomial.coefficients.push_back(arithmetic_.to_wide(coefficient));
  return polynomial;
}

Series LapBook::take(Choice choice, LongComplex& z, double log2_error) {
  number_.resize(1);
  std::swap(z, number_.front());
  const Series skip = take_jet(choice, number_, {log2_error});
  std::swap(z, number_.front());
  return skip;
}

// Takes a jet through a lap, by Horner's rule. The tolerance is that of w, and each stage is only as exact as
// its power of w needs.
Series LapBook::take_jet(Choice choice, Jet& z, JetTolerance tolerance) {
  const LapSeries& series = *choice.series;
  const WideComplex start = arithmetic_.to_wide(z.front());
  const WideComplex w = start * start;
  tolerance.log2_error -= kRoundingBits;
  arithmetic_.multiply_add(square_, z, z, nullptr, tolerance);
  const double log2_end_error = tolerance.log2_error + series.lap_.growth.exponent;
  std::span<const LongComplex> value(&series.coefficients_[choice.degree], 1);
  for (int power = choice.degree - 1; power >= 0; --power) {
    arithmetic_.multiply_add(stage_, value, square_, &series.coefficients_[power],
                             {log2_end_error - power * (w.exponent + 1.5), tolerance.log2_radius});
    z.swap(stage_);
    value = z;
  }
  return series.skip_at(w, choice.degree);
}

// Runs the lap's steps on the jet c + w, by shorter laps where they serve. As sigma |w| is small, the jet's
// value stays near its first coefficient.
double LapBook::build(const Lap& lap, int degree, const LongComplex& constant, OrbitTolerance tolerance,
                      const Progress& progress) {
  // Up to this w, what the degree leaves out is within the tolerance.
  const double log2_radius =
      std::min((tolerance.log2_resolution - 1 - degree * lap.log2_sigma) / (degree + 1),
               -kLeastTermBits - lap.log2_sigma);
  LapSeries built;
  Jet& z = built.coefficients_;
  Series& skip = built.first_skip_;
  if (const LapSeries* first = choose(log2_radius, tolerance.log2_resolution, lap.steps - 1).series) {
    z = first->coefficients_;
    skip = first->first_skip_;
  } else {
    const double one = 1;
    const double zero = 0;
    z = {constant, {}};
    z[1].assign({&one, &zero, 1}, 0);
  }
  z.resize(degree + 1);

  std::vector<WideComplex> points;  // that the skip does not have yet
  const auto join_points = [&] {
    skip = followed_by(skip, series_along(points));
    points.clear();
  };
  for (std::uint64_t step = skip.steps + 1; step < lap.steps;) {
    progress.throw_if_cancelled();
    const WideComplex point = points.emplace_back(arithmetic_.to_wide(z[0]));
    const double log2_error = tolerance.log2_error(point.times_power_of_two(1) * arithmetic_.to_wide(z[1]));
    const Choice choice = choose(2 * point.log2_abs(), log2_error, lap.steps - step);
    if (choice.series != nullptr) {
      join_points();
      skip = followed_by(skip, take_jet(choice, z, {log2_error, log2_radius}));
      step += choice.series->lap_.steps;
    } else {
      arithmetic_.multiply_add(stage_, z, z, &constant, {log2_error - kRoundingBits, log2_radius});
      z.swap(stage_);
      ++step;
      if (points.size() == kPointsPerRun) join_points();
    }
  }
  join_points();

  built.lap_ = lap;
  for (int power = 1; power <= degree; ++power)
    built.slopes_.push_back(arithmetic_.to_wide(z[power]) * WideComplex(power, 0));
  built.log2_error_ = tolerance.log2_resolution;
  built.log2_reach_ = std::min(skip.log2_z_radius() + kZRadiusSlack, skip.log2_c_radius() + kCRadiusSlack);
  std::erase_if(series_, [&](const LapSeries& series) { return series.lap_.steps == lap.steps; });
  const auto is_longer = [&](const LapSeries& series) { return series.lap_.steps > lap.steps; };
  return series_.insert(std::ranges::find_if(series_, is_longer), std::move(built))->log2_reach_;
}

}  // namespace mandelscope::deep
