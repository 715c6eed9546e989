#pragma once

#include "cli/arguments.hpp"
#include "formats/document.hpp"

namespace mandelscope::cli {

// Applies --formula, --p1 to --p5 and --fn1 to --fn4, once the Julia constant is known. Returns what
// --formula names, which is empty without that flag. Throws InputError.
formats::Document read_formula_flags(const CommandLine& arguments, catalogue::Fractal& fractal);

}  // namespace mandelscope::cli
