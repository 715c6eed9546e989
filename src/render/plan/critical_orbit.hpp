#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

namespace mandelscope::render {

// What plain doubles tell of the orbit of zero under z^2 + c, which decides the nature of that Julia set.
struct CriticalOrbit {
  enum class Fate { Escapes, Settles, Unknown };

  Fate fate = Fate::Unknown;
  std::uint64_t steps = 0;
  // Whether rounding c to a double changes the escape values of the points that follow this orbit.
  bool feels_rounding = false;
};

CriticalOrbit critical_orbit_of(glm::dvec2 c, std::uint64_t max_steps);

}  // namespace mandelscope::render
