#pragma once

#include <optional>
#include <string_view>

#include "formats/fractint/formula_file.hpp"
#include "formats/recipe.hpp"
#include "formats/text/field.hpp"

namespace mandelscope::formats {

// What an entry of a Fractint parameter file iterates.
struct FractintOrbit {
  catalogue::Fractal fractal;
  std::optional<Recipe> recipe;       // for all but those that are written as lines
  bool is_changed = false;            // then `fractal` is to be made of the recipe
  std::string_view count = "passes";  // what the recipe's colouring starts from
  int skipped_steps = 0;              // of our orbit, before Fractint begins to count
  double bailout = 4;                 // the square of the escape radius
};

// Throws a FormulaError for what cannot be drawn.
FractintOrbit fractint_orbit(const Fields& commands, FormulaFinder& formulas);

// The view of the whole fractal, as `corners` gives them.
std::string_view fractint_corners(const Fields& commands);

}  // namespace mandelscope::formats
