#pragma once

#include <optional>
#include <string>

#include "formula/catalogue/typed_formula.hpp"

// The lists that the formula editor offers. Each gives what was chosen in this frame, if anything.
namespace mandelscope::ui {

std::optional<std::string> choose_example();
// A function, with empty brackets, or a name of that notation.
std::optional<std::string> choose_word(catalogue::Notation notation);

}  // namespace mandelscope::ui
