#pragma once

#include <complex>
#include <string>

#include "formats/text/field.hpp"
#include "formula/catalogue/fractal.hpp"

namespace mandelscope::formats {

// Another program's formula, as the parts of a typed one.
struct Recipe {
  std::string name;
  std::string start;
  std::string loop;  // it ends with the test
  std::string colouring;
  syntax::Arguments arguments;
};

// Throws a FormulaError that names the field's line.
catalogue::Fractal fractal_of(const Field& field, const Recipe& recipe);

// The item at that place in a list and the next, with 0 for one that is not there.
std::complex<double> complex_in(const Field& list, std::size_t first = 0);

// A complex number as a typed formula spells it.
std::string literal_of(std::complex<double> number);

// The least bailout, as |z|^2, that draws the whole set. A smaller one cuts the set short, which only a typed
// formula can draw.
inline constexpr double kLeastDeepBailout = 4;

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
