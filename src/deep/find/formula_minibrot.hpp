#pragma once

#include "deep/find/minibrot.hpp"
#include "formula/catalogue/fractal.hpp"

namespace mandelscope::deep {

// Why the fractal has no minibrots to find, as a clause. Empty if it may have some.
std::string_view why_no_minibrots(const catalogue::Fractal& fractal);

// find_minibrot for any formula, within that radius on the screen of a view with that transform. The result's
// transform is the same one, unskewed where the formula folds. Throws InputError if it can have none.
std::optional<Minibrot> find_minibrot(const catalogue::Fractal& fractal, const DecimalComplex& near,
                                      const glm::dmat2& transform, double log2_radius,
                                      std::uint64_t max_period, const Progress& progress);

}  // namespace mandelscope::deep
