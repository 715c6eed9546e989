#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formula/maths/critical.hpp"

namespace mandelscope::maths {

// How orbits end. At least one way is allowed.
struct Fate {
  double escape_norm = 0;  // 0 if they do not escape
  bool converges = false;
};

// Judged from the step's form, and from some orbits in doubles.
Fate fate_of(const Map& map, const Start& start);
// The test for that fate, in Fractint's language.
std::string test_for(const Fate& fate);

struct PlaneBox {
  Complex centre;
  double width = 0;
  double height = 0;
};

// Around the points whose orbits last, unless they have no bounds.
std::optional<PlaneBox> box_of(const Map& map, const Start& start);

// The whole formula in Fractint's language. The test may read `before`, the z before the step.
std::string translation_of(const Map& map, std::string_view start, std::string_view test);

}  // namespace mandelscope::maths
