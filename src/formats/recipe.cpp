#include "formats/recipe.hpp"

#include <fmt/format.h>

#include "formats/text/text.hpp"
#include "formula/syntax/syntax_error.hpp"

namespace mandelscope::formats {
namespace {

std::string indented(std::string_view part) {
  std::string text;
  for (const Line& line : lines_of(part)) text += fmt::format("  {}\n", line.text);
  return text;
}

}  // namespace

catalogue::Fractal fractal_of(const Field& field, const Recipe& recipe) {
  std::string text =
      fmt::format("{} {{\n{}:\n{}", recipe.name, indented(recipe.start), indented(recipe.loop));
  if (!recipe.colouring.empty()) text += ":\n" + indented(recipe.colouring);
  try {
    catalogue::TypedFormula formula(text + "}");
    formula.arguments = recipe.arguments;
    return {.formula = std::move(formula)};
  } catch (const syntax::SyntaxError& error) {
    throw FormulaError(fmt::format("line {}: the formula {} cannot be drawn: {}", field.line,
                                   excerpt(recipe.name), error.cause()));
  }
}

std::complex<double> complex_in(const Field& list, std::size_t first) {
  const auto part = [&](std::size_t index) {
    return index < list.items.size() ? list.items[index].real() : 0;
  };
  return {part(first), part(first + 1)};
}

std::string literal_of(std::complex<double> number) {
  return fmt::format("({}, {})", number.real(), number.imag());
}

}  // namespace mandelscope::formats
