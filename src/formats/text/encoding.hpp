#pragma once

#include <string>
#include <string_view>

namespace mandelscope::formats {

// What plain_text leaves where the bytes were no character.
inline constexpr std::string_view kUnreadable = "\ufffd";
inline constexpr std::string_view kUnreadableCause =
    "has a character whose encoding cannot be read: save the text as UTF-8";

// Valid UTF-8 with LF line ends, from UTF-8, or from UTF-16 or UTF-32 with a byte order mark. Bytes that have
// no place in UTF-8 are Windows-1252, and so Latin-1. Typographic dashes, spaces and quotes, and full-width
// or styled letters and digits, become their ASCII forms.
std::string plain_text(std::string_view bytes);
// Decodes text from the same encodings, with LF line ends, and every other character as it was typed.
std::string utf8_text(std::string_view bytes);

// It passes over line ends, padding and any other letter.
std::string from_base64(std::string_view text);
std::string to_base64(std::string_view bytes);

// A part of a link, with its %20 and the like read. One that is no printable ASCII becomes a question mark.
std::string percent_decoded(std::string_view text);

}  // namespace mandelscope::formats
