#pragma once

#include <complex>
#include <optional>

#include "formats/field.hpp"
#include "model/fractal.hpp"

// What the importers and exporters of formulas share.
namespace mandelscope {

// A name or lines of operations. Throws a FormulaError that names the field's line.
Formula formula_in(const Field& field, std::string_view text);

// A line such as "absx absy P", where P raises to that power, spelled out and with its "add".
std::string line_of(std::string_view pattern, int power);

inline Formula formula_of(const Field& field, std::string_view pattern, int power) {
  return formula_in(field, line_of(pattern, power));
}

// Reads a formula's power, and refuses any but a whole number from 2 on.
int whole_power(const Field& power, std::string_view formula_name);

// The first two items of a list, of which the second may be left out.
DecimalComplex point_in_list(const Field& list);

// Fraktaler 3's [[formula]] tables, or fractall's `opcodes`, which is the same words in one text.
std::optional<Formula> formula_in_tables(const Fields& toml);

// The power as a whole number, or none if a line of operations cannot have it.
std::optional<int> line_power(std::complex<double> power);

}  // namespace mandelscope
