#pragma once

#include "base/progress.hpp"
#include "formula/catalogue/fractal.hpp"

namespace mandelscope::deep {

// A formula that folds stretches its details at depth. These give the transform under which they look round.
// They keep the area, the direction and any mirroring of the one that they start from.

// The transform from the Jacobian of an orbit by its point, at any scale.
glm::dmat2 unskewed_transform(const glm::dmat2& transform, const glm::dmat2& jacobian);

// The transform for what a view shows, going by orbits of at most `limit` steps. As slow as a reference
// orbit.
glm::dmat2 unskewed_transform(const catalogue::Fractal& fractal, const scene::View& view, std::uint64_t limit,
                              const Progress& progress);

}  // namespace mandelscope::deep
