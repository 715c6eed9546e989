#pragma once

#include <string_view>
#include <vector>

#include "formats/text/field.hpp"

namespace mandelscope::formats {

// Lines of key=value. A key in a [section] is "section.key", without any @ before it. After "[section]=2" it
// is "section2.key", but for the number 0. The value of "key=[" is the lines up to the "]", and that of
// "gradient=" the rest of its section.
std::vector<Field> sectioned_fields(std::string_view text);

}  // namespace mandelscope::formats
