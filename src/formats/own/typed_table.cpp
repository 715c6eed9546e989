#include "formats/own/typed_table.hpp"

#include <fmt/format.h>

#include "formats/formulas.hpp"
#include "formats/text/text.hpp"
#include "formats/text/toml.hpp"

namespace mandelscope::formats {
namespace {

// A decimal, in quotes unless a double's shortest text is the same, since other readers of TOML would round
// it.
std::string toml_decimal(const Decimal& value) {
  return value == Decimal::from_double(value.to_double()) ? value.text() : toml_string(value.text());
}

catalogue::Notation notation_in(const Field* field) {
  if (field == nullptr || field->is(name_of(catalogue::Notation::Fractint)))
    return catalogue::Notation::Fractint;
  if (field->is(name_of(catalogue::Notation::Mathematics))) return catalogue::Notation::Mathematics;
  if (!field->is(name_of(catalogue::Notation::Extended)))
    field->refuse("must be fractint, extended or mathematics");
  return catalogue::Notation::Extended;
}

}  // namespace

std::string_view name_of(catalogue::Notation notation) {
  if (notation == catalogue::Notation::Mathematics) return "mathematics";
  return notation == catalogue::Notation::Fractint ? "fractint" : "extended";
}

std::string typed_table(const catalogue::TypedFormula& formula) {
  const auto& [parameters, functions] = formula.arguments;
  std::string text = fmt::format("\n[typed]\ntext = {}\nnotation = \"{}\"\n", toml_string(formula.text()),
                                 name_of(formula.notation()));
  // A later version may choose otherwise.
  if (formula.notation() == catalogue::Notation::Mathematics)
    text += fmt::format("start = {}\ntest = {}\n", toml_string(formula.choices().start),
                        toml_string(formula.choices().test));
  for (int index = 0; index < syntax::kParameters; ++index) {
    const DecimalComplex& value = parameters[index];
    if (formula.uses_parameter(index) || value != formula.default_arguments().parameters[index])
      text += fmt::format("p{} = [{}, {}]\n", index + 1, toml_decimal(value.re), toml_decimal(value.im));
  }
  for (int index = 0; index < syntax::kVariableFunctions; ++index) {
    if (formula.uses_function(index) || functions[index] != formula.default_arguments().functions[index])
      text += fmt::format("fn{} = \"{}\"\n", index + 1, name_of(functions[index]));
  }
  return text;
}

catalogue::TypedFormula read_typed_table(const Field& text,
                                         const std::function<const Field*(std::string_view key)>& find) {
  const catalogue::Notation notation = notation_in(find("typed.notation"));
  catalogue::Choices choices;
  if (notation == catalogue::Notation::Mathematics) {
    if (const Field* start = find("typed.start")) choices.start = start->value;
    if (const Field* test = find("typed.test")) choices.test = test->value;
  }
  catalogue::TypedFormula formula =
      text.located([&] { return catalogue::TypedFormula(text.value, notation, choices); });
  for (int index = 0; index < syntax::kParameters; ++index) {
    if (const Field* parts = find(fmt::format("typed.p{}", index + 1)))
      set_parameter(formula, index, parameter_of(parts->item(0), parts->item(1)));
  }
  for (int index = 0; index < syntax::kVariableFunctions; ++index) {
    const Field* name = find(fmt::format("typed.fn{}", index + 1));
    if (name == nullptr) continue;
    const auto function = syntax::function_named(name->value);
    if (!function) name->refuse(fmt::format("a formula has no function {}", excerpt(name->value)));
    formula.arguments.functions[index] = *function;
  }
  return formula;
}

}  // namespace mandelscope::formats
