#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/fractint/formula_file.hpp"
#include "formats/recipe.hpp"
#include "formats/text/field.hpp"

namespace mandelscope::formats {

// What an entry of a Fractint parameter file iterates.
struct FractintOrbit {
  Recipe recipe;
  std::optional<catalogue::TypedFormula> written;  // of type=formula
  std::string count = "passes";                    // statements, of which the last is Fractint's count
  bool count_is_index = false;                     // then no mode applies, and 0 is the inside
  int uncounted_passes = 0;                        // before Fractint begins to count
  double bailout = 4;                              // the square of the escape radius
  std::uint64_t limit = 0;
};

// Throws a FormulaError unless the entry is of an escape-time type that can be drawn.
void check_fractint_type(const Fields& commands);

// Throws a FormulaError for what cannot be drawn.
FractintOrbit fractint_orbit(const Fields& commands, const scene::View& view, FormulaFinder& formulas);

// The view of the whole fractal, as `corners` gives them.
std::string_view fractint_corners(const Fields& commands);

}  // namespace mandelscope::formats
