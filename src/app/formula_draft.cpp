#include "app/formula_draft.hpp"

#include <fmt/format.h>

#include "app/wording.hpp"
#include "formats/encoding.hpp"
#include "model/formula_spelling.hpp"
#include "model/situation.hpp"

namespace mandelscope {
namespace {

void keep_arguments(const TypedFormula& before, TypedFormula& formula) {
  const auto keep = [&](auto member) {
    for (std::size_t index = 0; index < (formula.arguments.*member).size(); ++index) {
      if ((formula.default_arguments().*member)[index] == (before.default_arguments().*member)[index])
        (formula.arguments.*member)[index] = (before.arguments.*member)[index];
    }
  };
  keep(&language::Arguments::parameters);
  keep(&language::Arguments::functions);
}

}  // namespace

bool has_same_text(const Fractal& a, const Fractal& b) {
  const TypedFormula* first = a.formula.typed();
  const TypedFormula* second = b.formula.typed();
  return first != nullptr && second != nullptr ? first->text() == second->text() : a.formula == b.formula;
}

void FormulaDraft::follow(const Fractal& fractal) {
  if (followed_ == fractal) return;
  if (!followed_ || !has_same_text(*followed_, fractal)) {
    text =
        fractal.formula.typed() ? fractal.formula.typed()->text() : typed_spelling(*fractal.formula.lines());
    error_.reset();
  }
  describe(fractal);
}

void FormulaDraft::apply_to(Fractal& fractal) {
  try {
    TypedFormula formula(plain_text(text), Notation::Extended);
    if (fractal.formula.typed()) keep_arguments(*fractal.formula.typed(), formula);
    fractal.formula = std::move(formula);
    error_.reset();
    describe(fractal);
  } catch (const language::SyntaxError& error) {
    error_ = error;
  }
}

void FormulaDraft::describe(const Fractal& fractal) {
  followed_ = fractal;
  warning_ = fractal.formula.typed() ? fractal.formula.typed()->warning() : "";
  if (fractal.julia && fractal.formula.typed() && !has_julia_sets(fractal.formula))
    warning_ = "the formula has no Julia sets: press J to leave this one";
  const std::optional<Fractal> drawn = as_lines(fractal);
  if (drawn && find_named(*drawn->formula.lines()) != nullptr) {
    reach_ = title_of(*drawn) + ": zooms without limit";
  } else {
    reach_ = recurrence_of(fractal)->can_be_perturbed() ? "Zooms without limit"
                                                        : "Zooms as far as doubles reach, about 1e11";
  }
}

}  // namespace mandelscope
