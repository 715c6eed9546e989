#pragma once

#include <optional>

#include "formats/recipe.hpp"

namespace mandelscope::formats {

// For a type of Kalles Fraktaler's that our operations lack. None if we lack it altogether.
std::optional<Recipe> kalles_recipe(int type, const Fields& fields);

// For a formula of one line that starts from the file's seed.
Recipe kalles_recipe(const graph::FormulaLine& line, const Fields& fields);

}  // namespace mandelscope::formats
