#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace mandelscope {

inline constexpr std::string_view kSpaces = " \t\n\v\f";
inline constexpr std::string_view kDigits = "0123456789";

constexpr bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

constexpr bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

constexpr bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

constexpr bool consists_of(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

std::string_view trimmed(std::string_view text, std::string_view dropped = kSpaces);
std::string lower_case(std::string_view text);
bool same_word(std::string_view a, std::string_view b);  // in any letter case

// The trimmed parts between separators, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// The start of a text in quotes, on one line, for a message.
std::string excerpt(std::string_view text);

struct Line {
  std::string_view text;  // trimmed
  int number = 0;         // from 1
};

// Those that are not blank.
std::vector<Line> lines_of(std::string_view text);

// Whether some line starts with one of these lower-case prefixes, ignoring its case, spaces and quotes.
bool has_line(std::string_view text, std::initializer_list<std::string_view> prefixes);

[[noreturn]] void refuse_line(int number, std::string_view cause);

}  // namespace mandelscope
