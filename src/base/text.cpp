#include "base/text.hpp"

#include <algorithm>

namespace mandelscope {

std::string_view take_part(std::string_view& rest, std::string_view separators) {
  const std::size_t end = separators.size() == 1 ? rest.find(separators[0]) : rest.find_first_of(separators);
  const std::string_view part = rest.substr(0, end);
  rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  return part;
}

std::string_view trimmed(std::string_view text, std::string_view dropped) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(dropped)));
  return text.substr(0, text.find_last_not_of(dropped) + 1);
}

std::string_view first_bytes(std::string_view text, std::size_t count) {
  while (count < text.size() && !starts_a_character(text[count])) ++count;
  return text.substr(0, count);
}

int characters_in(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, starts_a_character));
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = lower_case(letter);
  return result;
}

bool same_word(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower_case(x) == lower_case(y); });
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view part = trimmed(take_part(text, separators));
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

}  // namespace mandelscope
