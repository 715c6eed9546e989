#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "formats/field.hpp"
#include "model/typed_formula.hpp"

// The table [typed] of a scene file.
namespace mandelscope {

// "fractint" or "extended".
std::string_view name_of(Notation notation);

std::string typed_table(const TypedFormula& formula);
// `find` gives null for a key that the file lacks.
TypedFormula read_typed_table(const Field& text,
                              const std::function<const Field*(std::string_view key)>& find);

}  // namespace mandelscope
