#pragma once

#include <span>
#include <string>
#include <string_view>

#include "formula/catalogue/fractal.hpp"

namespace mandelscope::catalogue {

// The entries of assets/classics.frm.
std::span<const TypedFormula> classics();
// The name by which commands take a classic: its own, in lower case.
std::string command_name_of(const TypedFormula& classic);

// The classic of that name, in any letter case, or null.
const TypedFormula* find_classic(std::string_view name);

// What lines_from takes, the name of a classic, or a typed formula. Throws InputError.
Formula formula_from(std::string_view text);

}  // namespace mandelscope::catalogue
