#pragma once

#include "formats/text/field.hpp"
#include "formula/catalogue/fractal.hpp"

// The keys of a Kalles Fraktaler file that say what it draws.
namespace mandelscope::formats {

// A turn that our operations can only round is taken where the zoom is too low for that to show.
catalogue::Fractal kalles_fractal(const Fields& fields, bool uses_hybrid, const Decimal& zoom);

// Throws InputError for a formula that it does not have.
std::string kalles_formula_text(const graph::Lines& formula);

}  // namespace mandelscope::formats
