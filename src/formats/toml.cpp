#include "formats/toml.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "formats/document.hpp"
#include "formats/encoding.hpp"
#include "formats/text.hpp"

namespace mandelscope {
namespace {

std::vector<std::size_t> line_starts(std::string_view text) {
  std::vector<std::size_t> starts = {0};
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') starts.push_back(at + 1);
  }
  return starts;
}

// The length of the string or comment that the text starts with, or else 1.
std::size_t token_length(std::string_view text) {
  const char quote = text.front();
  if (quote == '#') return std::min(text.find('\n'), text.size());
  if (quote != '"' && quote != '\'') return 1;
  const std::string triple(3, quote);
  const std::string_view closing = text.substr(0, text.starts_with(triple) ? 3 : 1);
  for (std::size_t at = closing.size(); at < text.size(); ++at) {
    if (closing.size() == 1 && (text[at] == quote || text[at] == '\n')) return at + 1;
    // The last one or two characters of a multi-line string may be quotes too.
    if (text.substr(at).starts_with(closing)) return std::min(text.find_first_not_of(quote, at), text.size());
    if (quote == '"' && text[at] == '\\') ++at;
  }
  return text.size();
}

// Commas bound what toml++ holds, and the dots of keys how deep it recurses. Those in strings and comments
// cost nothing, and nor does the one point that a number may have.
void check_marks(std::string_view text) {
  constexpr std::size_t kMaxCommas = 10 * kMaxValues;  // a look has four lists of pairs
  std::size_t commas = 0;
  std::size_t dots = 0;
  for (bool has_point = false; !text.empty(); text.remove_prefix(token_length(text))) {
    if (text.front() == ',') ++commas;
    if (text.front() == '.' && std::exchange(has_point, true)) ++dots;
    if (is_one_of(text.front(), "=,\n")) has_point = false;
  }
  check_value_count(dots, 1);
  if (commas > kMaxCommas)
    refuse_line(1, fmt::format("there are more commas than the limit of {}", kMaxCommas));
}

// Puts quotes round the bare value of the key at that place, if it has one.
bool quote_value_at(std::string& text, toml::source_position place) {
  const std::size_t start = line_starts(text).at(std::max(place.line, 1U) - 1);
  const std::string_view line = std::string_view(text).substr(start, text.find('\n', start) - start);
  const std::size_t equals = line.rfind('=', place.column - 1);
  if (equals == std::string_view::npos) return false;
  const bool in_braces = contains(line.substr(0, equals), "{");
  const std::string_view rest = line.substr(equals + 1);
  const std::string_view value = trimmed(rest.substr(0, rest.find_first_of(in_braces ? "#,}" : "#")));
  if (value.empty() || is_one_of(value.front(), "\"'[{")) return false;
  text.replace(value.data() - text.data(), value.size(), toml_string(value));
  return true;
}

// People write 1e500, a thousand digits or a decimal comma without quotes, which TOML does not allow.
toml::table parse_with_bare_values(std::string& text) {
  constexpr int kMaxBareValues = 100;
  for (int quoted = 0;; ++quoted) {
    check_marks(text);  // each time, since new quotes change what is a string
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      if (quoted < kMaxBareValues && quote_value_at(text, error.source().begin)) continue;
      refuse_line(static_cast<int>(error.source().begin.line), plain_text(error.description()));
    }
  }
}

// Takes numbers from the text, since toml++ has rounded them.
class Flattener {
 public:
  explicit Flattener(std::string text) : columns_(std::move(text)) {
    std::erase_if(columns_, [](char byte) { return (byte & 0xc0) == 0x80; });
    starts_ = line_starts(columns_);
  }

  void add(const toml::table& table, const std::string& prefix, std::vector<Field>& fields) const {
    constexpr std::size_t kLongestKey = 200;
    for (const auto& [name, node] : table) {
      const std::string key = prefix + std::string(name.str());
      const int line = static_cast<int>(node.source().begin.line);
      if (key.size() > kLongestKey)
        refuse_line(line, fmt::format("a key is past the limit of {} characters", kLongestKey));
      if (node.is_table()) {
        add(*node.as_table(), key + ".", fields);
      } else if (node.is_array_of_tables()) {
        int index = 0;
        for (const toml::node& item : *node.as_array()) {
          fields.push_back(
              {fmt::format("{}.{}", key, index), "", static_cast<int>(item.source().begin.line)});
          check_value_count(fields.size(), line);
          add(*item.as_table(), fmt::format("{}.{}.", key, index++), fields);
        }
      } else {
        fields.push_back(field_of(key, node));
        check_value_count(fields.size(), line);
      }
    }
  }

 private:
  Field field_of(const std::string& key, const toml::node& node) const {
    const toml::source_position place = node.source().begin;
    Field field{key, node.value_or(std::string()), static_cast<int>(place.line)};
    if (const toml::array* array = node.as_array()) {
      check_value_count(array->size(), field.line);
      for (const toml::node& item : *array) field.items.push_back(field_of(key, item));
    } else if (node.is_value() && !node.is_string()) {
      const std::size_t start = starts_.at(place.line - 1) + place.column - 1;
      field.value = columns_.substr(start, columns_.find_first_of(" \t\n#,]}", start) - start);
    }
    return field;
  }

  std::string columns_;  // the text with one byte a character, as toml++ counts
  std::vector<std::size_t> starts_;
};

}  // namespace

Fields read_toml(std::string_view given) {
  std::string text(given);
  const toml::table table = parse_with_bare_values(text);
  std::vector<Field> fields;
  Flattener(std::move(text)).add(table, "", fields);
  return Fields(std::move(fields));
}

std::string toml_string(std::string_view text) {
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value(utf8_text(text)), toml::format_flags::none);
  std::string quoted;
  for (const char letter : stream.str()) quoted += letter == '\'' ? "\\u0027" : std::string(1, letter);
  return quoted;
}

std::string toml_float(double value) {
  const std::string text = fmt::format("{}", value + 0.0);  // the sum drops the sign of a zero
  return consists_of(text, "-0123456789") ? text + ".0" : text;
}

}  // namespace mandelscope
