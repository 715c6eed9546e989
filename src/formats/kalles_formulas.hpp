#pragma once

#include "formats/field.hpp"
#include "model/fractal.hpp"

// The keys of a Kalles Fraktaler file that say what it draws.
namespace mandelscope {

// A turn that our operations can only round is taken where the zoom is too low for that to show.
Fractal kalles_fractal(const Fields& fields, bool uses_hybrid, const Decimal& zoom);

// Throws InputError for a formula that it does not have.
std::string kalles_formula_text(const Lines& formula);

}  // namespace mandelscope
