#pragma once

#include <string>
#include <string_view>

#include "formats/text/field.hpp"
#include "scene/view/view.hpp"

namespace mandelscope::formats {

// Statements that move `pixel` as the entry's symmetry and `invert` do. `formula_text` is that of
// type=formula, whose name may be followed by a symmetry. Throws a FormulaError for an inversion that cannot
// be placed.
std::string fractint_pixel_map(const Fields& commands, const scene::View& view,
                               std::string_view formula_text);

// Whether the entry repeats a strip of the picture every pi, which the map leaves out.
bool has_pi_symmetry(const Fields& commands, std::string_view formula_text);

}  // namespace mandelscope::formats
