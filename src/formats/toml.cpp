#include "formats/toml.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "formats/document.hpp"
#include "formats/encoding.hpp"
#include "formats/text.hpp"

namespace mandelscope {
namespace {

// Readies a text for toml++, line for line. It enforces our limits, drops comments, and puts every bare value
// in quotes, since toml++ would round a long number and refuse 1e500.
class Preparer {
 public:
  explicit Preparer(std::string_view text) : rest_(text) {}

  std::string run() && {
    while (!rest_.empty()) step(rest_.front());
    return std::move(out_);
  }

 private:
  void step(char next) {
    if (next == '#') {
      take(rest_.find('\n'));
    } else if (next == '"' || next == '\'') {
      copy(string_length());
      at_value_ = false;
    } else if (at_value_ && !is_one_of(next, " \t\n[]{},")) {
      quote_bare_value();
    } else {
      follow_structure(next);
      copy(1);
    }
  }

  void follow_structure(char next) {
    if (next == '=') {
      check_value_count(++values_, line_);
      at_value_ = true;
    } else if (next == '[' && !at_value_) {
      check_table_name();
    } else if (next == '[' || next == '{') {
      open_ += next;
      at_value_ = next == '[';
    } else if ((next == ']' || next == '}') && !open_.empty()) {
      open_.pop_back();
      at_value_ = false;
    } else if (next == ',') {
      check_value_count(++values_, line_);
      at_value_ = open_.ends_with('[');
    } else if (next == '\n' && open_.empty()) {
      at_value_ = false;
    } else if (!is_letter(next) && !is_digit(next) && !is_one_of(next, " \t\n._-]}")) {
      refuse_line(line_, excerpt(rest_.substr(0, rest_.find('\n'))) + " is not valid TOML");
    }
    key_dots_ = is_one_of(next, "=\n") ? 0 : key_dots_ + (next == '.' ? 1 : 0);
    if (open_.size() + key_dots_ > kMaxNesting) {
      refuse_line(line_, fmt::format("values are nested past the limit of {} levels", kMaxNesting));
    }
  }

  // toml++ 3.3 asserts this instead of reporting it.
  void check_table_name() {
    check_value_count(++values_, line_);
    const std::string_view name = rest_.substr(rest_.starts_with("[[") ? 2 : 1);
    const std::size_t first = name.find_first_not_of(" \t");
    const char letter = first == std::string_view::npos ? '\n' : name[first];
    if (!is_letter(letter) && !is_digit(letter) && !is_one_of(letter, "\"'_-")) {
      refuse_line(line_, "a table's name is missing");
    }
  }

  void quote_bare_value() {
    const std::string_view value = take(rest_.find_first_of(open_.empty() ? "#\n" : "#\n,]}"));
    if (!open_.empty() && split(value, kSpaces).size() > 1) refuse_line(line_, "a comma is missing");
    out_ += toml_string(trimmed(value));
    at_value_ = false;
  }

  // An unclosed string is left for toml++ to report.
  std::size_t string_length() const {
    const char mark = rest_.front();
    const std::string_view quote = rest_.substr(0, rest_.starts_with(std::string(3, mark)) ? 3 : 1);
    std::size_t at = quote.size();
    while (at < rest_.size() && !rest_.substr(at).starts_with(quote))
      at += mark == '"' && rest_[at] == '\\' ? 2 : 1;
    return quote.size() == 1 ? at + 1 : rest_.find_first_not_of(mark, at);
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    line_ += static_cast<int>(std::count(taken.begin(), taken.end(), '\n'));
    return taken;
  }

  void copy(std::size_t count) { out_ += take(count); }

  std::string_view rest_;
  std::string out_;
  std::string open_;  // the brackets of the arrays and inline tables around this place
  bool at_value_ = false;
  std::size_t key_dots_ = 0;
  std::size_t values_ = 0;
  int line_ = 1;
};

Field to_field(const std::string& key, const toml::node& node) {
  Field field{key, node.value_or(std::string()), static_cast<int>(node.source().begin.line)};
  if (const toml::array* array = node.as_array()) {
    for (const toml::node& item : *array) field.items.push_back(to_field(key, item));
  }
  return field;
}

void flatten(const toml::table& table, const std::string& prefix, std::vector<Field>& fields) {
  constexpr std::size_t kLongestKey = 200;
  for (const auto& [name, node] : table) {
    const std::string key = (prefix + std::string(name.str())).substr(0, kLongestKey);
    if (node.is_table()) {
      flatten(*node.as_table(), key + ".", fields);
    } else if (node.is_array_of_tables()) {
      int index = 0;
      for (const toml::node& item : *node.as_array()) {
        flatten(*item.as_table(), fmt::format("{}.{}.", key, index++), fields);
      }
    } else {
      fields.push_back(to_field(key, node));
    }
  }
}

}  // namespace

Fields read_toml(std::string_view text) {
  std::vector<Field> fields;
  try {
    flatten(toml::parse(Preparer(text).run()), "", fields);
  } catch (const toml::parse_error& error) {
    refuse_line(static_cast<int>(error.source().begin.line), plain_text(error.description()));
  }
  return Fields(std::move(fields));
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char32_t code : characters_of(text)) {
    if (code >= ' ' && code <= '~' && !is_one_of(static_cast<char>(code), "\"'\\")) {
      quoted += static_cast<char>(code);
    } else {
      const auto number = static_cast<std::uint32_t>(code);
      quoted += number <= 0xffff ? fmt::format("\\u{:04x}", number) : fmt::format("\\U{:08x}", number);
    }
  }
  return quoted + '"';
}

std::string toml_float(double value) {
  const std::string text = fmt::format("{}", value + 0.0);  // the sum drops the sign of a zero
  return consists_of(text, "-0123456789") ? text + ".0" : text;
}

}  // namespace mandelscope
