#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/progress.hpp"
#include "deep/laps/cycle_skips.hpp"
#include "deep/laps/jets.hpp"
#include "deep/skips/series.hpp"

namespace mandelscope::deep {

// Each term of a lap's series must be this many bits below the one before it.
inline constexpr int kLeastTermBits = 11;

// The orbit of zero up to one of its close approaches. Any orbit that comes near enough to zero, at Z, then
// goes the same way, and ends at a power series in w = Z^2. docs/methods.md derives it.
struct Lap {
  std::uint64_t steps = 0;
  WideComplex end;        // the series' first coefficient
  WideComplex growth;     // and its second
  double log2_sigma = 0;  // each further one is at most sigma times the one before

  double bits_per_term(double log2_w) const { return -log2_sigma - log2_w; }
  // The lowest degree whose truncation error is no worse than an error of 2^log2_error in w. None if w is too
  // large.
  std::optional<int> degree_for(double log2_w, double log2_error) const;
};

// How exact an orbit has to be.
struct OrbitTolerance {
  double log2_resolution = 0;  // by which rounding may move the orbit's point
  double log2_floor = 0;       // no step need be more exact

  // The error that is allowed where the orbit has that derivative: it is as bad as moving the point by error
  // / derivative.
  double log2_error(const WideComplex& derivative) const {
    return std::max(log2_floor, log2_resolution + derivative.exponent);
  }
};

class LapSeries;

// The series that have been built, and the arithmetic that takes numbers and jets through them.
class LapBook {
 public:
  struct Choice {
    const LapSeries* series = nullptr;
    int degree = 0;
  };

  LapBook(int digit_bits, ThreadPool& pool);
  ~LapBook();

  // The longest series of at most `max_steps` that serves this w, if any does. It lasts until the next build.
  Choice choose(double log2_w, double log2_error, std::uint64_t max_steps) const;
  // Takes z through the lap that starts at it, and gives the skip of all steps but the first.
  Series take(Choice choice, LongComplex& z, double log2_error);
  // Builds a lap's series, in place of any that it had. The series serves where w may err by the tolerance's
  // resolution or more. Gives log2 of the largest w that the lap's skip allows, whatever the degree.
  double build(const Lap& lap, int degree, const LongComplex& constant, OrbitTolerance tolerance,
               const Progress& progress);

  bool is_empty() const;
  // The series of the lap of that many steps, rounded to wide doubles. The lap must have one.
  LapPolynomial polynomial_of(std::uint64_t lap_steps) const;
  int digit_bits() const { return arithmetic_.digit_bits(); }

 private:
  Series take_jet(Choice choice, Jet& z, JetTolerance tolerance);

  JetArithmetic arithmetic_;
  std::vector<LapSeries> series_;  // the shortest first
  Jet number_;
  Jet square_;
  Jet stage_;
};

class LapSeries {
 public:
  const Lap& lap() const { return lap_; }

 private:
  friend class LapBook;
  Series skip_at(const WideComplex& w, int degree) const;

  Lap lap_;
  Jet coefficients_;
  std::vector<WideComplex> slopes_;  // the coefficients of the derivative
  Series first_skip_;                // of the first lap's steps, from c on
  double log2_error_ = 0;
  double log2_reach_ = 0;  // the largest w that it serves
};

}  // namespace mandelscope::deep
