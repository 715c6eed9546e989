#include "formula/syntax/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/read_double.hpp"
#include "base/text.hpp"
#include "formula/syntax/syntax_error.hpp"

namespace mandelscope::syntax {
namespace {

bool is_of_name(char letter) {
  return (letter >= 'a' && letter <= 'z') || letter == '_' || is_digit(letter);
}

}  // namespace

Scanner::Scanner(std::string_view text, std::string_view body) : text_(text) {
  const auto first = static_cast<std::size_t>(body.data() - text.data());
  bool is_continued = false;
  bool follows_space = false;
  std::size_t end = first;  // of the last letter
  for (std::size_t index = 0; index < body.size(); ++index) {
    const char letter = body[index];
    if (letter == ';') {
      index = std::min(body.find('\n', index), body.size()) - 1;
    } else if (letter == ' ' || letter == '\t' || letter == '\r') {
      follows_space = true;
    } else if (letter == '\\') {
      is_continued = true;
    } else if (letter == '\n') {
      if (!is_continued) keep('\n', end);
      is_continued = false;
    } else {
      // "else z = 1" does not assign to elsez.
      const bool follows_else =
          follows_space && (letters_.ends_with("\nelse") || letters_.ends_with(",else"));
      const std::string_view word = body.substr(index, 2);
      if (follows_else && word != "if" && word != "IF" && word != "If") keep(',', end);
      keep(letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter, first + index);
      end = first + index + 1;
      is_continued = follows_space = false;
    }
  }
  offsets_.push_back(end);
}

void Scanner::keep(char letter, std::size_t offset) {
  letters_ += letter;
  offsets_.push_back(offset);
}

bool Scanner::take(std::string_view symbol) {
  if (letters_.compare(position_, symbol.size(), symbol) != 0) return false;
  position_ += symbol.size();
  return true;
}

std::string_view Scanner::peek_name() const {
  if (is_digit(peek())) return {};
  const std::string_view rest = std::string_view(letters_).substr(position_);
  return rest.substr(0, std::ranges::find_if_not(rest, is_of_name) - rest.begin());
}

std::optional<Decimal> Scanner::take_number(bool is_negative) {
  if (!is_digit(peek()) && peek() != '.') return std::nullopt;
  double value = 0;
  const auto [end, error] = read_double(&letters_[position_], letters_.data() + letters_.size(), value);
  if (error == std::errc::result_out_of_range)
    fail_at(position_, "this number is outside the range of a double");
  if (error != std::errc() || *end == '.') fail_at(position_, "this is not a number");
  const std::size_t first = std::exchange(position_, static_cast<std::size_t>(end - letters_.data()));
  return value == 0 ? Decimal()
                    : Decimal::parse((is_negative ? "-" : "") + letters_.substr(first, position_ - first));
}

bool Scanner::follows_decimal_comma() const {
  const std::size_t offset = offsets_[position_];
  return is_digit(peek()) && offset >= 2 && text_[offset - 1] == ',' && is_digit(text_[offset - 2]);
}

void Scanner::fail_at(std::size_t position, std::string_view cause) const {
  throw SyntaxError::at(text_, offsets_[position], cause);
}

void Scanner::fail_expecting(std::string_view what) const {
  constexpr std::size_t kShown = 32;
  std::string found = fmt::format(
      "'{}'", peek_name().empty() ? letters_.substr(position_, 1) : peek_name().substr(0, kShown));
  if (peek() < ' ' || peek() > '~') found = "a character that is not of the language";
  if (peek() == '\n') found = "the end of the line";
  if (at_end()) found = "the end";
  fail_at(position_, fmt::format("expected {}, but found {}", what, found));
}

}  // namespace mandelscope::syntax
