#include "app/hybrid_form.hpp"

#include "model/fractal.hpp"

#include <utility>

namespace mandelscope {

std::string HybridRow::operations() const {
  return other.empty() ? operations_of(before) + operations_of(after) + "add" : other;
}

std::vector<HybridRow> rows_of(const Lines& formula) {
  std::vector<HybridRow> rows;
  for (const FormulaLine& line : formula.lines()) {
    std::vector<FoldedPower> terms = folded_powers_of(line).value_or(std::vector<FoldedPower>());
    if (terms.size() == 1) terms.push_back({.degrees = std::exchange(terms[0].degrees, 0)});
    const bool fits = terms.size() == 2 && terms[0].power > 1 && terms[0].degrees == 0 && terms[1].power == 1;
    rows.push_back(fits ? HybridRow{terms[0], terms[1]} : HybridRow{.other = text_of(line)});
  }
  return rows;
}

Lines formula_of_rows(const std::vector<HybridRow>& rows) {
  std::string text;
  for (const HybridRow& row : rows) text += (text.empty() ? "" : " | ") + row.operations();
  return lines_from(text);
}

}  // namespace mandelscope
