#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/recipe.hpp"
#include "formats/text/field.hpp"

namespace mandelscope::formats {

// Each command is a field whose items are its arguments.
Field first_argument(const Fields& commands, std::string_view name, std::string_view fallback);
// Checks how many arguments a command has: a number with spaces in it would pass for two.
const Field& with_arguments(const Field& command, std::size_t count);

// What a XaoS position iterates.
struct XaosOrbit {
  catalogue::Fractal fractal;  // if it is written as lines
  // Otherwise. Its colouring leaves XaoS's count in `count`, and has yet to say what the value is.
  std::optional<Recipe> recipe;
  std::string_view box;  // the arguments of `view` that show all of it
};

// Throws a FormulaError for what cannot be drawn.
XaosOrbit xaos_orbit(const Fields& commands);

}  // namespace mandelscope::formats
