#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

// The lines of a file, and messages about them.
namespace mandelscope::formats {

// The start of a text in quotes, on one line, for a message.
std::string excerpt(std::string_view text);

struct Line {
  std::string_view text;  // trimmed
  int number = 0;         // from 1
};

// The lines of a text that are not blank.
std::vector<Line> lines_of(std::string_view text);

// Whether some line starts with one of these lower-case prefixes, ignoring its case, spaces and quotes.
bool has_line(std::string_view text, std::initializer_list<std::string_view> prefixes);

[[noreturn]] void refuse_line(int number, std::string_view cause);

}  // namespace mandelscope::formats
