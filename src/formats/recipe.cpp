#include "formats/recipe.hpp"

#include <fmt/format.h>

#include "formats/text/text.hpp"
#include "formula/catalogue/formula_spelling.hpp"
#include "formula/syntax/entries.hpp"
#include "formula/syntax/syntax_error.hpp"
#include "formula/syntax/tree.hpp"

namespace mandelscope::formats {
namespace {

std::string indented(std::string_view part) {
  std::string text;
  for (const Line& line : lines_of(part)) text += fmt::format("  {}\n", line.text);
  return text;
}

// Where the last colon outside a comment stands.
std::size_t last_colon(std::string_view code) {
  std::size_t found = std::string_view::npos;
  for (const Line& line : lines_of(code)) {
    const std::size_t colon = line.text.substr(0, line.text.find(';')).rfind(':');
    if (colon != std::string_view::npos) found = line.text.data() - code.data() + colon;
  }
  return found;
}

}  // namespace

catalogue::Fractal fractal_of(const Field& field, const Recipe& recipe) {
  std::string text =
      fmt::format("{} {{\n{}:\n{}", recipe.name, indented(recipe.start), indented(recipe.loop));
  if (!recipe.colouring.empty()) text += ":\n" + indented(recipe.colouring);
  try {
    catalogue::TypedFormula formula(text + "}");
    formula.arguments = recipe.arguments;
    const catalogue::Fractal fractal{recipe.julia, std::move(formula)};
    return recipe.colouring.empty() ? catalogue::as_lines(fractal).value_or(fractal) : fractal;
  } catch (const syntax::SyntaxError& error) {
    throw FormulaError(fmt::format("line {}: the formula {} cannot be drawn: {}", field.line,
                                   excerpt(recipe.name), error.cause()));
  }
}

Recipe recipe_of(const catalogue::TypedFormula& formula) {
  std::string_view body = syntax::entries_of(formula.text()).front().body;
  Recipe recipe{.name = formula.name(), .arguments = formula.arguments};
  if (const std::size_t colon = last_colon(body);
      !formula.tree().colouring.empty() && colon != std::string_view::npos) {
    recipe.colouring = body.substr(colon + 1);
    body = body.substr(0, colon);
  }
  if (const std::optional<std::size_t> colon = formula.tree().end_of_start) {
    const std::size_t length = *colon - (body.data() - formula.text().data());
    recipe.start = body.substr(0, length);
    body.remove_prefix(std::min(length + 1, body.size()));
  }
  recipe.loop = body;
  return recipe;
}

catalogue::Fractal within_radius(const catalogue::Fractal& fractal, const Field& radius) {
  constexpr double kLeastWholeRadius = 2;
  const graph::Lines* lines = fractal.formula.lines();
  if (lines == nullptr || radius.real() >= kLeastWholeRadius || radius.real() <= 0) return fractal;
  const std::string text = catalogue::typed_spelling(*lines);
  const std::size_t colon = text.find(':');
  const std::string steps = text.substr(colon + 1, text.rfind('\n') - colon);
  return fractal_of(radius, {.name = "lines",
                             .start = text.substr(0, colon),
                             .loop = fmt::format("{}|z| <= {}", steps, radius.real() * radius.real()),
                             .julia = fractal.julia});
}

std::optional<catalogue::Fractal> underlying_lines(const catalogue::Fractal& fractal) {
  const catalogue::TypedFormula* typed = fractal.formula.typed();
  if (typed == nullptr || typed->notation() != catalogue::Notation::Fractint || typed->name().empty() ||
      typed->tree().colouring.empty())
    return catalogue::as_lines(fractal);
  Recipe recipe = recipe_of(*typed);
  recipe.colouring.clear();
  recipe.julia = fractal.julia;
  return catalogue::as_lines(fractal_of({}, recipe));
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
