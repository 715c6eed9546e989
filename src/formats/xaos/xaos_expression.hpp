#pragma once

#include <string>

#include "formats/text/field.hpp"

namespace mandelscope::formats {

// One of XaoS's user formulas, in the typed language. Its variables z, c, p and n keep their names. Empty for
// an empty one. Throws a FormulaError.
std::string typed_from_xaos(const Field& expression);

}  // namespace mandelscope::formats
