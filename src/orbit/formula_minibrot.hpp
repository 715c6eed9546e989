#pragma once

#include "model/fractal.hpp"
#include "orbit/minibrot.hpp"

namespace mandelscope {

// find_minibrot for any formula, within that radius on the screen of a view with that transform. The result's
// transform is the same one, unskewed where the formula folds.
std::optional<Minibrot> find_minibrot(const Fractal& fractal, const DecimalComplex& near,
                                      const glm::dmat2& transform, double log2_radius,
                                      std::uint64_t max_period, const Progress& progress);

}  // namespace mandelscope
