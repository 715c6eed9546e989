#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formula/maths/algebra.hpp"

namespace mandelscope::maths {

// What a text in mathematical notation says.
struct Map {
  Expr step;
  Expr start;        // null unless it is given
  std::string test;  // in Fractint's language, and empty unless it is given
  // The functions whose roots are sought by newton, halley or nova.
  std::vector<Expr> solved;
  // For each parameter: the letter that stands for it, if any, and its first value.
  std::array<std::string, syntax::kParameters> letters;
  syntax::Arguments arguments;
};

// Whether it has no colon, no braces around it and no word "pixel", outside its comments.
bool is_mathematics(std::string_view text);

// Throws syntax::SyntaxError.
Map read_map(std::string_view text);

}  // namespace mandelscope::maths
