#pragma once

#include <optional>

#include "base/progress.hpp"
#include "formula/catalogue/fractal.hpp"

namespace mandelscope::deep {

// A point whose orbit lands on a repelling cycle: a Misiurewicz point, or in a Julia set a preperiodic one.
// Spirals, stars and tips have one at their centre, and the picture repeats around it without end.
struct Spiral {
  std::uint64_t preperiod = 0;  // the least q with z[q + period] = z[q], where z[0] is the orbit's start
  std::uint64_t period = 0;
  DecimalComplex centre;  // good for 300 more doublings of the zoom
};

// The simplest spiral within about 2^log2_radius of a point, measured before the transform.
std::optional<Spiral> find_spiral(const catalogue::Fractal& fractal, const DecimalComplex& near,
                                  const glm::dmat2& transform, double log2_radius, std::uint64_t max_steps,
                                  const Progress& progress);

}  // namespace mandelscope::deep
