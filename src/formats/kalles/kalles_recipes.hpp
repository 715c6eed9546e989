#pragma once

#include <optional>

#include "formats/recipe.hpp"

namespace mandelscope::formats {

// The recipe for a type of Kalles Fraktaler's that our operations lack. None if we lack it altogether.
std::optional<Recipe> kalles_recipe(int type, const Fields& fields);

// The recipe for a formula of one line that starts from the file's seed.
Recipe kalles_recipe(const graph::FormulaLine& line, const Fields& fields);

}  // namespace mandelscope::formats
