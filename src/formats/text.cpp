#include "formats/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"

namespace mandelscope {
namespace {

char lower(char letter) {
  return is_letter(letter) ? static_cast<char>(letter | 0x20) : letter;
}

// Removes the text up to the next separator, and the separator.
std::string_view take_part(std::string_view& rest, std::string_view separators) {
  const std::size_t end = separators.size() == 1 ? rest.find(separators[0]) : rest.find_first_of(separators);
  const std::string_view part = rest.substr(0, end);
  rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  return part;
}

bool starts_loosely_with(std::string_view line, std::string_view prefix) {
  for (const char letter : line) {
    if (is_one_of(letter, " \t\"'")) continue;
    if (lower(letter) != prefix.front()) return false;
    prefix.remove_prefix(1);
    if (prefix.empty()) return true;
  }
  return false;
}

}  // namespace

std::string_view trimmed(std::string_view text, std::string_view dropped) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(dropped)));
  return text.substr(0, text.find_last_not_of(dropped) + 1);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), lower);
  return result;
}

bool same_word(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower(x) == lower(y); });
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view part = trimmed(take_part(text, separators));
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kShown = 40;
  std::size_t end = std::min(text.size(), kShown);
  while (end < text.size() && (text[end] & 0xc0) == 0x80) ++end;  // keeps a UTF-8 character whole
  std::string shown(text.substr(0, end));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
  return fmt::format("'{}{}'", shown, end < text.size() ? "..." : "");
}

std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = trimmed(take_part(text, "\n"));
    if (!line.empty()) lines.push_back({line, number});
  }
  return lines;
}

bool has_line(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  while (!text.empty()) {
    const std::string_view line = take_part(text, "\n");
    for (const std::string_view prefix : prefixes) {
      if (starts_loosely_with(line, prefix)) return true;
    }
  }
  return false;
}

void refuse_line(int number, std::string_view cause) {
  throw InputError(fmt::format("line {}: {}", number, cause));
}

}  // namespace mandelscope
