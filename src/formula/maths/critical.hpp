#pragma once

#include <string>

#include "formula/maths/reader.hpp"

namespace mandelscope::maths {

struct Start {
  std::string text;  // in Fractint's language, and exact
  Expr value;        // before it is improved
  Expr improvement;  // a step of Newton's method, which is taken so many times
  int improvements = 0;
  bool is_a_guess = false;  // a critical point was due, and none was found

  // The start's value, to a double's digits.
  Complex value_at(Values values) const;
};

// The constants, and the map's parameters.
Values values_of(const Map& map);

// The one that it gives, or the point if the step never reads c, or else a critical point.
Start start_of(const Map& map);

}  // namespace mandelscope::maths
