#pragma once

#include <string>
#include <string_view>

#include "formats/recipe.hpp"
#include "formats/text/field.hpp"

namespace mandelscope::formats {

// Each command is a field whose items are its arguments.
Field first_argument(const Fields& commands, std::string_view name, std::string_view fallback);
// Checks how many arguments a command has: a number with spaces in it would pass for two.
const Field& with_arguments(const Field& command, std::size_t count);
// Whether the latest `filter` command of that name turns it on.
bool has_filter(const Fields& commands, std::string_view name);

// What a XaoS position iterates. The texts are statements for the recipe's colouring part.
struct XaosOrbit {
  Recipe recipe;
  std::string counting;  // sets `started`, which is 0 if the first z fails the test, and XaoS's `count`
  std::string ending;    // then changes z and the count, unless they are smoothed
  // Sets `before` and `after`, the sizes that the last step went between. Empty if XaoS has no smooth form of
  // it.
  std::string smoothing;
  std::string_view box;  // the arguments of `view` that show all of it
};

// Throws a FormulaError for what cannot be drawn.
XaosOrbit xaos_orbit(const Fields& commands);

}  // namespace mandelscope::formats
