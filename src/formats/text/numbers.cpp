#include "formats/text/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view cause) {
  throw InputError(fmt::format("{} {}", excerpt(trimmed(plain_text(text))), cause));
}

// Spaces may group the digits of a number. Between "0.1" and "1e5" they part two numbers.
bool has_gap_between_numbers(std::string_view text) {
  constexpr std::size_t kShortestGroup = 3;
  const std::vector<std::string_view> words = split(text, kSpaces);
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view before = words[i - 1].substr(words[i - 1].find_last_not_of(kDigits) + 1);
    const std::string_view after = words[i].substr(0, words[i].find_first_not_of(kDigits));
    if (!before.empty() && !after.empty() && std::max(before.size(), after.size()) < kShortestGroup)
      return true;
  }
  return false;
}

// A number's text in lower case, without spaces or quotes, and with any power of ten written with an e.
std::string compact(std::string_view text) {
  std::string number = lower_case(trimmed(plain_text(text), " \t\n\"'"));
  if (has_gap_between_numbers(number)) refuse(text, "is more than one number");
  std::erase_if(number, [](char letter) { return is_one_of(letter, " \t\n\\_'"); });
  if (number.starts_with("10^")) number.insert(0, "1x");
  if (number.starts_with('e')) number.insert(0, "1");
  for (const std::string_view power : {"x10^", "*10^", "\u00d710^", "\u00b710^"}) {
    if (contains(number, power)) number.replace(number.find(power), power.size(), "e");
  }
  return number;
}

// Whether the text is like 12,345,678, with that mark.
bool is_in_thousands(std::string_view text, char mark) {
  text = trimmed(text, "+-");
  const std::size_t first = text.find(mark);
  if (first < 1 || first > 3 || text.front() == '0' || (text.size() - first) % 4 != 0) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i % 4 == first % 4 && i >= first ? text[i] != mark : !is_digit(text[i])) return false;
  }
  return true;
}

// Drops marks between thousands where they can be nothing else, and makes a decimal comma a point.
void settle_marks(std::string& number) {
  if (const std::size_t point = number.find('.');
      point != std::string::npos && number.find(',') == point + 4) {
    const std::string_view groups = std::string_view(number).substr(point + 1, number.rfind(',') - point - 1);
    const bool in_threes = groups.size() == 3 || is_in_thousands("1," + std::string(groups), ',');
    // One comma may be the decimal one, as in 1.234,5, unless nothing but zero stands before the point.
    const bool is_fraction = groups.size() > 3 || trimmed(number.substr(0, point), "+-0").empty();
    if (in_threes && is_fraction) std::erase(number, ',');
  }
  for (const auto& [mark, other] : {std::pair{',', '.'}, std::pair{'.', ','}}) {
    const std::string_view whole = std::string_view(number).substr(0, number.find(other));
    const bool certain = whole.size() < number.size() || std::count(whole.begin(), whole.end(), mark) > 1;
    if (certain && is_in_thousands(whole, mark) && number.find(mark, whole.size()) == std::string::npos) {
      std::erase(number, mark);
    }
  }
  std::replace(number.begin(), number.end(), ',', '.');
}

Decimal to_decimal(std::string number, std::string_view as_given) {
  if (number.empty()) throw InputError("a number is missing");
  settle_marks(number);
  if (contains(number, kUnreadable)) refuse(as_given, kUnreadableCause);
  if (!consists_of(number, "0123456789+-.e")) refuse(as_given, "is not a number");
  return Decimal::parse(number);
}

}  // namespace

Decimal parse_number(std::string_view text) {
  const std::string number = compact(text);
  if (number.starts_with("2^")) {
    const double octaves = to_decimal(number.substr(2), text).to_double();
    if (std::abs(octaves) > Decimal::kMaxExponent) refuse(text, "is too large");
    return Decimal::from_log2(octaves);
  }
  // No coordinate is in the minus thousands.
  if (number.size() <= 7 && !number.starts_with('-') && is_in_thousands(number, ',')) {
    refuse(text,
           "could be in thousands or have a decimal comma: write it with a point, or without the comma");
  }
  return to_decimal(number, text);
}

Decimal parse_finite(std::string_view text) {
  Decimal value = parse_number(text);
  if (!std::isfinite(value.to_double())) refuse(text, "is too large");
  return value;
}

double parse_double(std::string_view text) {
  return parse_finite(text).to_double();
}

std::uint64_t parse_count(std::string_view text) {
  std::string number = compact(text);
  if (number.ends_with('k') || number.ends_with('m'))
    number.replace(number.size() - 1, 1, number.back() == 'k' ? "e3" : "e6");
  if (is_in_thousands(number, ',')) std::erase(number, ',');
  if (number.size() <= 7 && is_in_thousands(number, '.')) {
    refuse(text, "could be in thousands or have a decimal point: write it without the point");
  }
  const Decimal exact = to_decimal(number, text);
  const double value = exact.to_double();
  if (value >= 0x1p53) refuse(text, "is too large");
  if (exact.is_negative() || value != std::floor(value)) refuse(text, "is not a whole number from 0 on");
  return static_cast<std::uint64_t>(value);
}

}  // namespace mandelscope::formats
