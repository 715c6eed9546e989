#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "deep/laps/lap_series.hpp"

namespace mandelscope::deep {

// Keeps track of the growth and the sigma of a Lap that would end at the latest point of the orbit of zero.
class LapGauge {
 public:
  // Takes the step from z into account.
  [[gnu::always_inline]] void take(const WideComplex& z) {
    // The bits of a double are about its logarithm, so this is the root of the norms' ratio, to 7%.
    const auto log_of = [](const WideComplex& value) {
      return std::bit_cast<std::int64_t>(std::max(1.0, value.re * value.re + value.im * value.im));
    };
    add_to_sigma(std::bit_cast<double>((log_of(growth_) - log_of(z)) / 2 + std::bit_cast<std::int64_t>(1.0)),
                 growth_.exponent - z.exponent - 1);
    growth_ = WideComplex(growth_.re * z.re - growth_.im * z.im, growth_.re * z.im + growth_.im * z.re,
                          growth_.exponent + z.exponent + 1);
  }
  // Takes the rest of a lap into account, whose skip has that factor.
  void take_rest(const Lap& lap, const WideComplex& factor);

  const WideComplex& growth() const { return growth_; }
  double log2_sigma() const { return sigma_exponent_ + std::log2(sigma_); }
  // A quick stand-in for log2_sigma(), and never more than 2 above it.
  int sigma_exponent() const { return sigma_exponent_; }

 private:
  void add_to_sigma(double digits, int exponent) {
    const int unit = std::max(exponent, sigma_exponent_);
    sigma_ = sigma_ * power_of_two(sigma_exponent_ - unit) + digits * power_of_two(exponent - unit);
    sigma_exponent_ = unit;
  }

  WideComplex growth_{1, 0};
  double sigma_ = 1;
  int sigma_exponent_ = kZeroExponent;
};

// A point of an orbit that may start a lap.
struct LapStart {
  std::uint64_t step = 0;
  WideComplex z;
  WideComplex derivative;  // of the next point, by the orbit's
};

// What the planner needs to know of the orbit that it serves.
struct LapOrbit {
  OrbitTolerance tolerance;
  double log2_radius = 0;  // the orbit ends once a disc of this radius covers zero
  std::uint64_t max_steps = 0;
  bool is_julia = false;
  double least_seconds = 0;  // that a first series must save, unless the orbit lingers in its laps
};

// Decides which laps get a series, and of what degree. For each close approach and each degree, it adds up
// the time that a series would have saved, and builds one once that would pay. Its choices depend on the
// orbit alone, and not on the machine.
class LapPlanner {
 public:
  LapPlanner(int digit_bits, ThreadPool& pool) : book_(digit_bits, pool) {}

  // Starts on an orbit. The first is that of zero, and a Julia set's second one takes the laps of the first.
  void begin(const LapOrbit& orbit);
  // Whether z may start a lap. False for most points, which then need neither `note_approach` nor `choose`.
  bool is_near_zero(const WideComplex& z, const LapGauge& gauge) const {
    return 2 * z.exponent + std::min(least_sigma_exponent_, gauge.sigma_exponent()) <= 2 - kLeastTermBits;
  }
  // Notes that the orbit of zero is at z after that many steps.
  void note_approach(std::uint64_t steps, const WideComplex& z, const LapGauge& gauge);
  // The lap to take from there, if any, of at least that many steps. It may first build a series.
  LapBook::Choice choose(const LapStart& start, std::uint64_t least_steps, const LongComplex& constant,
                         const Progress& progress);
  LapBook& book() { return book_; }

 private:
  static constexpr std::array kDegrees{1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 45, 64};

  // What a lap costs without a series of its own, in nanoseconds. It may use the series of shorter laps.
  struct Cost {
    double tracing = 0;
    double jets = 0;        // how many squares of jets a series of it would take
    double digit_work = 0;  // the part of their time that grows with the digits, at degree 0

    double building(int degree) const;
  };
  struct Candidate {
    Lap lap;
    int least_degree = 0;   // that of its own second lap
    double log2_reach = 0;  // known once it has had a series
    std::optional<Cost> cost;
    std::array<double, kDegrees.size()> savings{};
    std::uint64_t counted_until = 0;
    bool lingers = false;
  };
  // A point of the orbit of zero that could start a lap.
  struct Visit {
    std::uint64_t step = 0;
    float log2_w = 0;
    float log2_error = 0;
  };

  struct Plan {
    Candidate* candidate = nullptr;
    int degree = 0;
    double excess = 0;

    void consider(Candidate& other, double worth);
  };

  Plan plan_at(const LapStart& start, std::uint64_t least_steps);
  Cost cost_of(const Lap& lap) const;
  void count_savings(Candidate& candidate, LapStart start);
  double log2_build_error(const WideComplex& derivative) const;

  LapBook book_;
  LapOrbit orbit_;
  std::vector<Candidate> candidates_;  // the shortest first
  std::vector<Visit> visits_;
  int least_sigma_exponent_ = -kZeroExponent;
  double log2_first_error_ = 0;
};

}  // namespace mandelscope::deep
