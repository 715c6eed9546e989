#pragma once

#include <string>
#include <string_view>

namespace mandelscope::formats {

// Lower-case text as a forum or a web page gives it, without markup, bullets, hashtags and the punctuation of
// sentences, and with powers of ten and phrases such as "500 iterations" or "a 900x zoom" in the usual form.
// Each line keeps its number.
std::string without_decoration(std::string_view text);

// How much of a label's value is its number: the first line, and the digits of a long one that was wrapped.
std::size_t length_of_number(std::string_view value);

}  // namespace mandelscope::formats
