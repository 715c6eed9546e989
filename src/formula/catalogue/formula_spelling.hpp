#pragma once

#include <string>

#include "formula/graph/lines.hpp"

namespace mandelscope::catalogue {

// The same lines in the typed language.
std::string typed_spelling(const graph::Lines& formula);

// One line's statements, which end by adding that variable. They use s to keep a factor.
std::string statements_for(const graph::FormulaLine& line, std::string_view added,
                           std::string_view indent = "");

// As mathematics if that is short, and otherwise the same.
std::string plainest_spelling(const graph::Lines& formula);

}  // namespace mandelscope::catalogue
