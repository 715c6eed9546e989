#pragma once

#include "formula/catalogue/folded_power.hpp"

namespace mandelscope::app {

// A formula as the hybrid editor shows it: a row of switches for each line.
struct HybridRow {
  catalogue::FoldedPower before{.power = 2};  // folds, then the power; its turn is unused
  catalogue::FoldedPower after;               // folds of the result, then a turn; its power is 1
  std::string other;                          // the line's operations, where the switches cannot say them

  std::string operations() const;
};

std::vector<HybridRow> rows_of(const graph::Lines& formula);

// Throws InputError past the limits on formulas.
graph::Lines formula_of_rows(const std::vector<HybridRow>& rows);

}  // namespace mandelscope::app
