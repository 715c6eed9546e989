#pragma once

#include <complex>
#include <optional>
#include <string>
#include <vector>

#include "base/progress.hpp"
#include "scene/scene.hpp"

namespace mandelscope::explain {

struct OrbitQuestion {
  scene::Scene scene;  // its view, with the size, says how many digits tell points apart
  Size size;
  DecimalComplex point;
  std::uint64_t most_steps = 0;
  double most_seconds = HUGE_VAL;

  bool operator==(const OrbitQuestion&) const = default;
};

// What becomes of one point, found in MPFR.
struct PointOrbit {
  enum class Fate {
    Escapes,
    Converges,  // a typed formula's test ends it as it comes to rest, as in Newton's method
    Cycles,
    Undecided,
  };
  static constexpr std::size_t kMostPoints = 2000;

  DecimalComplex point;
  Fate fate = Fate::Undecided;
  std::uint64_t steps = 0;                   // that were taken
  std::uint64_t period = 0;                  // of its cycle
  std::vector<std::complex<double>> points;  // the first ones, from z before any step
  std::vector<std::complex<double>> cycle;   // empty if it is longer than kMostPoints
  // The radius of the circle that no orbit returns to. A typed formula that is no power map has only its own
  // test.
  std::optional<double> escape_radius;
};

PointOrbit trace_orbit(const OrbitQuestion& question, const Progress& progress);

// Enough steps to follow any point that a picture with that iteration limit colours.
std::uint64_t steps_to_follow(std::uint64_t limit);

// "Escapes after 12 steps", or "Settles on a cycle of 3".
std::string fate_text(const PointOrbit& orbit);

}  // namespace mandelscope::explain
