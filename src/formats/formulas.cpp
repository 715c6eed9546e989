#include "formats/formulas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/text/numbers.hpp"
#include "formats/text/text.hpp"
#include "formula/catalogue/folded_power.hpp"

namespace mandelscope::formats {
namespace {

constexpr int kLargestPower = 1'000'000;  // far past what can be drawn, which lines_from says

// The opcodes with a | after each "add", and an "add" at the end.
std::string parted_lines(std::string_view opcodes) {
  std::string text;
  for (const std::string_view word : split(opcodes, " \t\n|"))
    text.append(text.ends_with("add ") ? "| " : "").append(lower_case(word)) += ' ';
  return text.ends_with("add ") ? text : text + "add ";
}

}  // namespace

graph::Lines formula_in(const Field& field, std::string_view text) {
  try {
    return catalogue::lines_from(text);
  } catch (const InputError& error) {
    throw FormulaError(
        fmt::format("line {}: the formula {} cannot be drawn: {}", field.line, excerpt(text), error.what()));
  }
}

std::string line_of(std::string_view pattern, int power) {
  std::string line;
  for (const std::string_view word : split(pattern, " "))
    line += word == "P" ? catalogue::power_operations(power) : std::string(word) + " ";
  return line + "add";
}

int whole_power(const Field& power, std::string_view formula_name) {
  const double value = power.real();
  if (value < 2 || value > kLargestPower || value != std::floor(value))
    power.refuse_formula(fmt::format("{} of power {}", formula_name, value));
  return static_cast<int>(value);
}

DecimalComplex point_in_list(const Field& list) {
  return {list.item(0).coordinate(), list.items.size() > 1 ? list.item(1).coordinate() : Decimal()};
}

DecimalComplex parameter_of(const Field& re, const Field& im) {
  const auto part = [](const Field& field) {
    return field.located([&] { return parse_finite(field.value); });
  };
  return {part(re), part(im)};
}

DecimalComplex parameter_in(const Field& list, std::size_t first) {
  const auto item = [&](std::size_t index) {
    return index < list.items.size() ? list.items[index] : Field{.value = "0"};
  };
  return parameter_of(item(first), item(first + 1));
}

void set_parameter(catalogue::TypedFormula& formula, int index, const DecimalComplex& value) {
  const auto set = [](Decimal& part, const Decimal& given) {
    const bool is_same =
        part.digits() == given.digits() &&
        (part.is_zero() || (part.point() == given.point() && part.is_negative() == given.is_negative()));
    if (!is_same) part = given;
  };
  set(formula.arguments.parameters.at(index).re, value.re);
  set(formula.arguments.parameters.at(index).im, value.im);
}

std::optional<graph::Lines> formula_in_tables(const Fields& toml) {
  constexpr int kMostTables = 1000;
  const auto first = std::ranges::find_if(
      toml.all(), [](const Field& field) { return lower_case(field.key).starts_with("formula."); });
  if (first == toml.all().end()) {
    const Field opcodes = toml.get("opcodes", "");
    return trimmed(opcodes.value).empty() ? std::nullopt
                                          : std::optional(formula_in(opcodes, parted_lines(opcodes.value)));
  }
  std::string text;
  for (int index = 0; index < kMostTables; ++index) {
    std::string table = fmt::format("formula.{}", index);
    if (toml.find(table) == nullptr && index > 0) break;
    if (toml.find(table) == nullptr) table = "formula";  // one table, not an array
    const auto get = [&](std::string_view key, std::string_view usual) {
      return toml.get(fmt::format("{}.{}", table, key), usual);
    };
    const auto flag = [&](std::string_view key) { return get(key, "false").flag(); };
    std::string opcodes(trimmed(get("opcodes", "").value));  // they override the table's other keys
    if (opcodes.empty()) {
      const Field power = get("power", "2");
      opcodes = catalogue::operations_of({flag("abs_x"), flag("abs_y"), flag("neg_x"), flag("neg_y"),
                                          power.real() == 1 ? 1 : whole_power(power, "a line")});
    }
    text += (index > 0 ? "| " : "") + parted_lines(opcodes);
  }
  return formula_in(*first, text);
}

}  // namespace mandelscope::formats
