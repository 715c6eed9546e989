#include "app/forms/formula_draft.hpp"

#include <fmt/format.h>

#include "app/wording.hpp"
#include "base/text.hpp"
#include "formats/text/encoding.hpp"
#include "formula/catalogue/formula_spelling.hpp"
#include "formula/catalogue/situation.hpp"

namespace mandelscope::app {
namespace {

void keep_arguments(const catalogue::TypedFormula& before, catalogue::TypedFormula& formula) {
  const auto keep = [&](auto member) {
    for (std::size_t index = 0; index < (formula.arguments.*member).size(); ++index) {
      if ((formula.default_arguments().*member)[index] == (before.default_arguments().*member)[index])
        (formula.arguments.*member)[index] = (before.arguments.*member)[index];
    }
  };
  keep(&syntax::Arguments::parameters);
  keep(&syntax::Arguments::functions);
  if (formula.notation() != catalogue::Notation::Mathematics) return;
  // A value stays with its letter, which an edit may have moved to another parameter.
  for (int index = 0; index < syntax::kParameters; ++index) {
    if (formula.caption(index).empty()) continue;
    const DecimalComplex& first = formula.default_arguments().parameters[index];
    formula.arguments.parameters[index] = first;
    for (int old = 0; old < syntax::kParameters; ++old) {
      if (before.caption(old) == formula.caption(index) &&
          before.default_arguments().parameters[old] == first)
        formula.arguments.parameters[index] = before.arguments.parameters[old];
    }
  }
}

}  // namespace

void FormulaDraft::follow(const catalogue::Fractal& fractal) {
  if (followed_ == fractal) return;
  if (!followed_ || !followed_->formula.has_text_of(fractal.formula)) {
    text = followed_text_ = fractal.formula.typed() ? fractal.formula.typed()->text()
                                                    : catalogue::plainest_spelling(*fractal.formula.lines());
  }
  followed_ = fractal;
  read();
}

void FormulaDraft::read() {
  error_.reset();
  catalogue::Fractal fractal = followed_.value_or(catalogue::Fractal());
  if (!is_pending()) return describe(fractal);
  try {
    const std::string plain = formats::plain_text(text);
    catalogue::TypedFormula formula(plain, catalogue::notation_of(plain));
    if (fractal.formula.typed()) keep_arguments(*fractal.formula.typed(), formula);
    if (formula.arguments != formula.default_arguments()) formula.choose_anew();
    fractal.formula = std::move(formula);
    describe(fractal);
  } catch (const syntax::SyntaxError& error) {
    error_ = error;
  }
}

void FormulaDraft::apply_to(catalogue::Fractal& fractal) {
  if (error_) return;
  followed_ = fractal = fractal_;
  followed_text_ = text;
}

std::optional<int> FormulaDraft::error_offset() const {
  if (!error_) return std::nullopt;
  std::size_t offset = 0;
  for (int line = 1; line < error_->line(); ++line) offset = text.find('\n', offset) + 1;
  for (int column = 1;
       offset < text.size() && (!starts_a_character(text[offset]) || column++ < error_->column());)
    ++offset;
  return static_cast<int>(offset);
}

void FormulaDraft::describe(const catalogue::Fractal& fractal) {
  fractal_ = fractal;
  warning_ = fractal.formula.typed() ? fractal.formula.typed()->warning() : "";
  if (fractal.julia && fractal.formula.typed() && !catalogue::has_julia_sets(fractal.formula))
    warning_ = "the formula has no Julia sets: press J to leave this one";
  const std::optional<catalogue::Fractal> drawn = catalogue::as_lines(fractal);
  if (drawn && catalogue::find_named(*drawn->formula.lines()) != nullptr) {
    reach_ = title_of(*drawn) + ": zooms without limit";
  } else {
    reach_ = catalogue::recurrence_of(fractal)->can_be_perturbed()
                 ? "Zooms without limit"
                 : "Zooms as far as doubles reach, about 1e11";
  }
}

}  // namespace mandelscope::app
