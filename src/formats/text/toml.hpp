#pragma once

#include <string>
#include <string_view>

#include "formats/text/field.hpp"

namespace mandelscope::formats {

// A TOML text's values under their whole keys, such as "location.real" or "formula.0.power". Each table of
// an array is also a field, such as "formula.0", since it may be empty. A number keeps
// every digit and may be spelled in any way that parse_number takes. Throws InputError, naming the line.
Fields read_toml(std::string_view text);

// A quoted TOML string in ASCII, with no apostrophe.
std::string toml_string(std::string_view text);

// The shortest TOML float, never an integer, that gives the value back.
std::string toml_float(double value);

}  // namespace mandelscope::formats
