#pragma once

#include "formula/catalogue/fractal.hpp"
#include "formula/graph/recurrence.hpp"

namespace mandelscope::catalogue {

// Under automatic iterations, `maxit` is this, and so is the limit of a formula that depends on it.
inline constexpr std::uint64_t kAutomaticMaxit = 1024;

// What the predefined variables of a typed formula hold, with nothing of a picture.
syntax::Situation situation_of(const Fractal& fractal);

// What the fractal does with a point, and all that is known of it.
inline std::shared_ptr<const graph::Recurrence> recurrence_of(const Fractal& fractal) {
  return fractal.formula.recurrence(situation_of(fractal));
}

// Whether both the point and a Julia constant would have a part in its orbits.
bool has_julia_sets(const Formula& formula);

}  // namespace mandelscope::catalogue
