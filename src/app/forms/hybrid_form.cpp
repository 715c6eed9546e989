#include "app/forms/hybrid_form.hpp"

#include "formula/catalogue/fractal.hpp"

#include <utility>

namespace mandelscope::app {

std::string HybridRow::operations() const {
  return other.empty() ? catalogue::operations_of(before) + catalogue::operations_of(after) + "add" : other;
}

std::vector<HybridRow> rows_of(const graph::Lines& formula) {
  std::vector<HybridRow> rows;
  for (const graph::FormulaLine& line : formula.lines()) {
    std::vector<catalogue::FoldedPower> terms =
        catalogue::folded_powers_of(line).value_or(std::vector<catalogue::FoldedPower>());
    if (terms.size() == 1) terms.push_back({.degrees = std::exchange(terms[0].degrees, 0)});
    const bool fits = terms.size() == 2 && terms[0].power > 1 && terms[0].degrees == 0 && terms[1].power == 1;
    rows.push_back(fits ? HybridRow{terms[0], terms[1]} : HybridRow{.other = graph::text_of(line)});
  }
  return rows;
}

graph::Lines formula_of_rows(const std::vector<HybridRow>& rows) {
  std::string text;
  for (const HybridRow& row : rows) text += (text.empty() ? "" : " | ") + row.operations();
  return catalogue::lines_from(text);
}

}  // namespace mandelscope::app
