#pragma once

#include "devices/exact.hpp"

// Channels by the definitions of docs/methods.md, from orbits in MPFR.
namespace mandelscope {

// The typed expressions that the oracle has written out for itself.
inline constexpr const char* kWaveTerm = "sin(3*imag(log(u)) + real(c*p3))";
inline constexpr const char* kLensTerm = "w = z*z - p1, cabs(w) + abs(imag(p2) * log(cabs(z - c) + 1))";
inline constexpr const char* kTiltTerm = "imag(u*p1 + c)";

// Whether that many well-conditioned pixels that escape have the right count, distance, averages, trap, angle
// and atom domain, as far as the picture has them.
testing::AssertionResult has_right_channels(const Scene& scene, const Picture& picture, int wanted = 25);

// The same for the period, multiplier, atom domain and unfaded trap of pixels that settle on a cycle.
testing::AssertionResult has_right_cycles(const Scene& scene, const Picture& picture, int wanted = 12);

}  // namespace mandelscope
