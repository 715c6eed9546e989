#pragma once

#include <array>
#include <cmath>

// The numbers behind `rand`, for any kind of real. A seed is two whole numbers, and all that is done to them
// is exact in a float, so that every device draws the same.
namespace mandelscope::syntax {

inline constexpr std::array<double, 2> kSeedModuli{4093, 4091};

// The remainder of a whole number below 2^24. The quotient may be off by one.
template <typename Real>
Real remainder_of(Real whole, double modulus) {
  using std::floor;
  const Real rough = whole - floor(whole * (1 / modulus)) * modulus;
  return rough - floor((rough + 0.5) * (1 / modulus)) * modulus;
}

template <typename Real>
std::array<Real, 2> next_seed(const std::array<Real, 2>& seed) {
  const Real first = remainder_of(seed[0] * 219 + seed[1] + 1, kSeedModuli[0]);
  return {first, remainder_of(remainder_of(first * first, kSeedModuli[1]) + seed[1] * 235, kSeedModuli[1])};
}

template <typename Real>
std::array<Real, 2> seed_from(Real first, Real second) {
  using std::floor;
  std::array<Real, 2> seed{remainder_of(floor(first), kSeedModuli[0]),
                           remainder_of(floor(second), kSeedModuli[1])};
  return next_seed(next_seed(next_seed(seed)));
}

// What srand multiplies its argument by.
inline constexpr double kSeedsPerUnit = 4096;

}  // namespace mandelscope::syntax
