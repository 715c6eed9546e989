#include "colour/palettes/formula_looks.hpp"

#include <algorithm>

#include "colour/palettes/presets.hpp"
#include "formula/catalogue/classics.hpp"

namespace mandelscope::colour {
namespace {

// A fold creases the escape values, and light on a relief shows each crease as a seam.
bool folds(const graph::Lines& lines) {
  return std::ranges::any_of(lines.lines(), [](const graph::FormulaLine& line) {
    return std::ranges::any_of(line, [](const graph::Operation& operation) {
      return operation.kind == graph::Operation::Kind::AbsX || operation.kind == graph::Operation::Kind::AbsY;
    });
  });
}

// The classics whose escape values jump across a cut, which a relief would draw as a cliff.
bool is_cut(const catalogue::TypedFormula& typed) {
  const std::string name = catalogue::command_name_of(typed);
  return name == "barnsley" || name == "complex-power";
}

}  // namespace

std::optional<scene::Look> own_look(const catalogue::Fractal& fractal) {
  const catalogue::TypedFormula* typed = fractal.formula.typed();
  if (typed != nullptr && !typed->look().empty()) return find_preset(typed->look());
  const std::optional<catalogue::Fractal> plain = catalogue::as_lines(fractal);
  const bool has_seams = plain ? folds(*plain->formula.lines()) : is_cut(*typed);
  return has_seams ? find_preset("embers") : std::nullopt;
}

}  // namespace mandelscope::colour
