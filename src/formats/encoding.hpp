#pragma once

#include <string>
#include <string_view>

namespace mandelscope {

// Valid UTF-8 with LF line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte order
// mark. Typographic dashes, spaces and quotes become their ASCII forms.
std::string plain_text(std::string_view bytes);

// The characters of UTF-8 text. A byte that is not UTF-8 is taken as Windows-1252.
std::u32string characters_of(std::string_view text);

}  // namespace mandelscope
