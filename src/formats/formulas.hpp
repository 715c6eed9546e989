#pragma once

#include <optional>

#include "formats/text/field.hpp"
#include "formula/catalogue/fractal.hpp"

// What the importers and exporters of formulas share.
namespace mandelscope::formats {

// A name or lines of operations. Throws a FormulaError that names the field's line.
graph::Lines formula_in(const Field& field, std::string_view text);

// A line such as "absx absy P", where P raises to that power, spelled out and with its "add".
std::string line_of(std::string_view pattern, int power);

inline graph::Lines formula_of(const Field& field, std::string_view pattern, int power) {
  return formula_in(field, line_of(pattern, power));
}

// Reads a formula's power, and refuses any but a whole number from 2 on.
int whole_power(const Field& power, std::string_view formula_name);

// The first two items of a list, of which the second may be left out.
DecimalComplex point_in_list(const Field& list);

// A formula's parameter with all its digits. Both parts must be in the range of a double.
DecimalComplex parameter_of(const Field& re, const Field& im);
// The same from the item at that place in a list and the next, with 0 for one that is not there.
DecimalComplex parameter_in(const Field& list, std::size_t first = 0);
// Leaves a part alone that is only spelled differently, so that the formula still compares equal.
void set_parameter(catalogue::TypedFormula& formula, int index, const DecimalComplex& value);

// Fraktaler 3's [[formula]] tables, or fractall's `opcodes`, which is the same words in one text.
std::optional<graph::Lines> formula_in_tables(const Fields& toml);

}  // namespace mandelscope::formats
