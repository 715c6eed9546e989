#include "formats/text/toml.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>
#include <utf8.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "formats/document.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

// The length of the string that the text starts with, or npos for a multi-line one that never closes.
std::size_t string_length(std::string_view text) {
  const char quote = text.front();
  const std::string_view closing = text.substr(0, text.starts_with(std::string(3, quote)) ? 3 : 1);
  for (std::size_t at = closing.size(); at < text.size(); ++at) {
    if (closing.size() == 1 && (text[at] == quote || text[at] == '\n')) return at + 1;
    // The last one or two characters of a multi-line string may be quotes too.
    if (text.substr(at).starts_with(closing)) return std::min(text.find_first_not_of(quote, at), text.size());
    if (quote == '"' && text[at] == '\\') ++at;
  }
  return closing.size() == 1 ? text.size() : std::string_view::npos;
}

[[noreturn]] void refuse_open_string(std::string_view before, std::string_view quotes) {
  const std::string_view key = trimmed(before.substr(before.rfind('\n') + 1), " \t=");
  refuse_line(static_cast<int>(std::ranges::count(before, '\n')) + 1,
              fmt::format("{}: the closing {} is missing", key, quotes));
}

// The same TOML with every bare value in quotes. toml++ would round a number's digits, and refuse 1e500 or a
// decimal comma. This also limits the commas, which bound what toml++ holds, and the dots of keys, which
// bound how deep it recurses.
std::string with_quoted_values(std::string_view text) {
  constexpr std::size_t kMaxCommas = 25 * kMaxValues;  // a look has eight long lists of triples
  std::string quoted;
  std::string closers;  // of the arrays and inline tables that are open
  std::size_t commas = 0;
  std::size_t dots = 0;
  bool awaits_value = false;
  while (!text.empty()) {
    const char mark = text.front();
    std::size_t length = 1;
    if (mark == '#') {
      length = std::min(text.find('\n'), text.size());
    } else if (mark == '"' || mark == '\'') {
      length = string_length(text);
      if (length == std::string_view::npos) refuse_open_string(quoted, text.substr(0, 3));
      awaits_value = false;
    } else if (awaits_value && (mark == '[' || mark == '{')) {
      closers += mark == '[' ? ']' : '}';
      awaits_value = mark == '[';
    } else if (closers.ends_with(mark)) {
      closers.pop_back();
      awaits_value = false;
    } else if (mark == ',' && !closers.empty()) {
      if (++commas > kMaxCommas)
        refuse_line(1, fmt::format("there are more commas than the limit of {}", kMaxCommas));
      awaits_value = closers.ends_with(']');
    } else if (awaits_value && !is_one_of(mark, kSpaces)) {
      const std::string_view value =
          trimmed(text.substr(0, text.find_first_of(closers.empty() ? "#\n" : "#\n,]}", 1)));
      quoted += toml_string(value);
      text.remove_prefix(value.size());
      awaits_value = false;
      continue;
    } else if (mark == '.') {
      check_value_count(++dots, 1);
    } else if (mark == '=' || (mark == '\n' && closers.empty())) {
      awaits_value = mark == '=';
    }
    quoted += text.substr(0, length);
    text.remove_prefix(length);
  }
  return quoted;
}

int line_number(const toml::node& node) {
  return static_cast<int>(node.source().begin.line);
}

Field field_of(const std::string& key, const toml::node& node) {
  Field field{key, node.value_or(std::string()), line_number(node)};
  if (const toml::array* array = node.as_array()) {
    check_value_count(array->size(), field.line);
    for (const toml::node& item : *array) field.items.push_back(field_of(key, item));
  }
  return field;
}

void flatten(const toml::table& table, const std::string& prefix, std::vector<Field>& fields) {
  constexpr std::size_t kLongestKey = 200;
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (key.size() > kLongestKey)
      refuse_line(line_number(node), fmt::format("a key is past the limit of {} characters", kLongestKey));
    if (node.is_table()) {
      flatten(*node.as_table(), key + ".", fields);
    } else if (node.is_array_of_tables()) {
      int index = 0;
      for (const toml::node& item : *node.as_array()) {
        fields.push_back({fmt::format("{}.{}", key, index), "", line_number(item)});
        check_value_count(fields.size(), line_number(node));
        flatten(*item.as_table(), fmt::format("{}.{}.", key, index++), fields);
      }
    } else {
      fields.push_back(field_of(key, node));
      check_value_count(fields.size(), line_number(node));
    }
  }
}

}  // namespace

Fields read_toml(std::string_view text) {
  std::vector<Field> fields;
  try {
    flatten(toml::parse(with_quoted_values(text)), "", fields);
  } catch (const toml::parse_error& error) {
    refuse_line(static_cast<int>(error.source().begin.line), plain_text(error.description()));
  }
  return Fields(std::move(fields));
}

std::string toml_string(std::string_view text) {
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value(utf8::replace_invalid(text)), toml::format_flags::none);
  std::string quoted;
  for (const char letter : stream.str()) quoted += letter == '\'' ? "\\u0027" : std::string(1, letter);
  return quoted;
}

std::string toml_float(double value) {
  const std::string text = fmt::format("{}", value + 0.0);  // the sum drops the sign of a zero
  return consists_of(text, "-0123456789") ? text + ".0" : text;
}

}  // namespace mandelscope::formats
