#pragma once

#include <string_view>

#include "formats/text/field.hpp"

namespace mandelscope::formats {

// The lines of key=value in a Gnofract 4D file, compressed or not. A key in a [section] is "section.key",
// without its @. The value of "key=[" is the lines up to the "]".
Fields gnofract_fields(std::string_view text);

}  // namespace mandelscope::formats
