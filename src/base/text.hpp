#pragma once

#include <string>
#include <string_view>
#include <vector>

// Helpers for strings. Letters and their case are those of ASCII.
namespace mandelscope {

inline constexpr std::string_view kSpaces = " \t\n\v\f";
inline constexpr std::string_view kDigits = "0123456789";

constexpr bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

constexpr bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

// Whether a byte of UTF-8 is the first of its character.
constexpr bool starts_a_character(char byte) {
  return (byte & 0xc0) != 0x80;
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

constexpr char lower_case(char letter) {
  return is_letter(letter) ? static_cast<char>(letter | 0x20) : letter;
}

std::string_view trimmed(std::string_view text, std::string_view dropped = kSpaces);
std::string lower_case(std::string_view text);
bool same_word(std::string_view a, std::string_view b);  // in any letter case

// The number of characters in UTF-8.
int characters_in(std::string_view text);
// The first so many bytes of UTF-8, with the rest of any character that they end within.
std::string_view first_bytes(std::string_view text, std::size_t count);

// Removes the text up to the next separator, and the separator. Returns that text.
std::string_view take_part(std::string_view& rest, std::string_view separators);

// The trimmed parts between separators, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

}  // namespace mandelscope
