#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <vector>

#include "numeric/wide.hpp"

namespace mandelscope::deep {

#include "deep/cycle_index.h"

// Many periods of a cycle in one, for a sample at z from the cycle's point:
//
//   z <- p(x) z + 2^q_exponent (q(x) + t(x) y) c,  where x = z / 2^z_unit() and y = c / 2^c_unit()
struct CycleSkip {
  float log2_z_radius = 0;
  float log2_c_radius = 0;
  std::uint32_t steps = 0;
  int q_exponent = 0;
  std::array<std::complex<double>, CYCLE_TERMS> p{};
  std::array<std::complex<double>, CYCLE_TERMS> q{};
  std::array<std::complex<double>, CYCLE_BEND_TERMS> t{};

  int z_unit() const { return static_cast<int>(log2_z_radius); }
  int c_unit() const { return static_cast<int>(log2_c_radius); }
  // The coefficients that take the place of p for a sample that is counted from another orbit, which is at
  // `from` from the cycle. Its x is still counted from the cycle.
  std::array<std::complex<double>, CYCLE_TERMS> secant_terms(const WideComplex& from) const;
};

// Whether the cycle attracts at c from the reference, so that c is interior: while x = c / 2^c_unit is below
// 1 in both parts, it does where Re(slope x) + bend |x|^2 is safely below `level`.
struct Attraction {
  int c_unit = kZeroExponent;
  std::complex<float> slope;
  float bend = 0;
  float level = 0;
};

// An almost neutral cycle that a reference orbit lingers at. Samples that come near it linger too, but each
// at its own pace, so the orbit's skips cannot serve them. docs/methods.md derives it.
struct Cycle {
  WideComplex point;
  Attraction attraction;
  std::vector<CycleSkip> skips;  // each twice as long as the one before; none if there is no such cycle
  std::uint32_t laps = 0;        // of the first skip
  // From these positions the reference takes one lap after another, so that a skip can lead along it too.
  std::uint32_t run_first = 0;
  std::uint32_t run_end = 0;

  // How many of the skips, from the shortest on, are accurate at those offsets and have at most `most_laps`.
  std::size_t skips_fitting(double log2_z, double log2_c, std::uint64_t most_laps) const;
};

// A lap in wide doubles. With v = z^2 + c, for z from zero and c from the reference, it ends at
//
//   sum of coefficients[j] v^j + (by_c + by_c_and_v v + by_c_twice c) c
struct LapPolynomial {
  std::uint64_t steps = 0;
  std::vector<WideComplex> coefficients;
  WideComplex by_c;
  WideComplex by_c_and_v;
  WideComplex by_c_twice;
  double log2_v_radius = 0;
  double log2_c_radius = 0;
};

// An orbit *lingers* if it takes at least this many laps in a row.
inline constexpr std::uint64_t kLingeringLaps = 256;

// Finds the cycle of an orbit that takes that many laps in a row. `points` are where the laps in the middle
// of that run start.
Cycle cycle_among(const LapPolynomial& lap, const std::vector<WideComplex>& points, std::uint64_t laps);

bool attracts_at(const Attraction& attraction, const WideComplex& c);

}  // namespace mandelscope::deep
