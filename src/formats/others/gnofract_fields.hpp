#pragma once

#include <string_view>

#include "formats/text/field.hpp"

namespace mandelscope::formats {

// The sectioned fields of a Gnofract 4D file, compressed or not.
Fields gnofract_fields(std::string_view text);

}  // namespace mandelscope::formats
