#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formula/catalogue/formula.hpp"

namespace mandelscope::catalogue {

// A part of a line of operations, in the shape that the hybrid editor and other programs' dialogs have: fold,
// negate, raise to a power, and turn, in that order.
struct FoldedPower {
  bool abs_x = false;
  bool abs_y = false;
  bool neg_x = false;
  bool neg_y = false;
  int power = 1;
  float degrees = 0;

  bool operator==(const FoldedPower&) const = default;
};

// The operations that raise to a power, without an "add". They keep the stored value where they can.
std::string power_operations(int power);

// The operations of a part, without an "add".
std::string operations_of(const FoldedPower& term);

// The parts that make up a line, or none if it multiplies two unlike values.
std::optional<std::vector<FoldedPower>> folded_powers_of(const graph::FormulaLine& line);

}  // namespace mandelscope::catalogue
