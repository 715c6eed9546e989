#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "formats/text/field.hpp"
#include "formula/catalogue/typed_formula.hpp"

// The table [typed] of a scene file.
namespace mandelscope::formats {

// "fractint" or "extended".
std::string_view name_of(catalogue::Notation notation);

std::string typed_table(const catalogue::TypedFormula& formula);
// `find` gives null for a key that the file lacks.
catalogue::TypedFormula read_typed_table(const Field& text,
                                         const std::function<const Field*(std::string_view key)>& find);

}  // namespace mandelscope::formats
