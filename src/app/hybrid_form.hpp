#pragma once

#include "model/folded_power.hpp"

namespace mandelscope {

// A formula as the hybrid editor shows it: a row of switches for each line.
struct HybridRow {
  FoldedPower before{.power = 2};  // folds, then the power; its turn is unused
  FoldedPower after;               // folds of the result, then a turn; its power is 1
  std::string other;               // the line's operations, where the switches cannot say them

  std::string operations() const;
};

std::vector<HybridRow> rows_of(const Lines& formula);

// Throws InputError past the limits on formulas.
Lines formula_of_rows(const std::vector<HybridRow>& rows);

}  // namespace mandelscope
