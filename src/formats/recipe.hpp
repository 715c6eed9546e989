#pragma once

#include <complex>
#include <optional>
#include <string>

#include "formats/text/field.hpp"
#include "formula/catalogue/fractal.hpp"

namespace mandelscope::formats {

// Another program's formula, as the parts of a typed one.
struct Recipe {
  std::string name;
  std::string start;
  std::string loop;       // it ends with the test
  std::string colouring;  // see formats/shades.hpp
  syntax::Arguments arguments;
  std::optional<DecimalComplex> julia;  // then `pixel` is this constant, and z starts at the point

  bool operator==(const Recipe&) const = default;
};

// A recipe with a colouring keeps its own test at any depth. One with none becomes lines where those draw the
// same set, which they do not under a bailout that cuts the set short. Throws a FormulaError that names the
// field's line.
catalogue::Fractal fractal_of(const Field& field, const Recipe& recipe);

// The parts of an entry "NAME { ... }", so that an importer can add to them.
Recipe recipe_of(const catalogue::TypedFormula& formula);

// The same rule for a file that gives lines and an escape radius.
catalogue::Fractal within_radius(const catalogue::Fractal& fractal, const Field& radius);

// The lines that draw the same set, whatever the colouring part makes of it.
std::optional<catalogue::Fractal> underlying_lines(const catalogue::Fractal& fractal);

// The item at that place in a list and the next, with 0 for one that is not there.
std::complex<double> complex_in(const Field& list, std::size_t first = 0);

// A complex number as a typed formula spells it.
std::string literal_of(std::complex<double> number);

// Steps that several programs have, with c for the constant.
inline constexpr std::string_view kBarnsleyStep = "z = (z + 1 - 2 * (real(z) >= 0)) * c";
inline constexpr std::string_view kSecondBarnsleyStep = "z = (z + 1 - 2 * (imag(z * c) >= 0)) * c";
inline constexpr std::string_view kThirdBarnsleyStep = "z = sqr(z) - 1 + (real(z) <= 0) * real(z) * c";
inline constexpr std::string_view kMagnetStep = "z = sqr((sqr(z) + c - 1) / (2 * z + c - 2))";
inline constexpr std::string_view kSecondMagnetStep =
    "k = (c - 1) * (c - 2)\nz = sqr((z^3 + 3 * (c - 1) * z + k) / (3 * sqr(z) + 3 * (c - 2) * z + k + 1))";
inline constexpr std::string_view kManowarStep = "next = sqr(z) + last + c, last = z, z = next";
inline constexpr std::string_view kSpiderStep = "z = sqr(z) + c, c = c / 2 + z";
inline constexpr std::string_view kLambdaStep = "z = c * z * (1 - z)";

}  // namespace mandelscope::formats
