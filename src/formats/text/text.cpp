#include "formats/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"

namespace mandelscope::formats {
namespace {

bool starts_loosely_with(std::string_view line, std::string_view prefix) {
  for (const char letter : line) {
    if (is_one_of(letter, " \t\"'")) continue;
    if (lower_case(letter) != prefix.front()) return false;
    prefix.remove_prefix(1);
    if (prefix.empty()) return true;
  }
  return false;
}

}  // namespace

std::string excerpt(std::string_view text) {
  constexpr std::size_t kShown = 40;
  std::string shown(first_bytes(text, kShown));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
  return fmt::format("'{}{}'", shown, shown.size() < text.size() ? "..." : "");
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

}  // namespace mandelscope::formats
