#pragma once

#include <string>

#include "backends/device/launch.hpp"
#include "orbit/formula_table.hpp"

namespace mandelscope {

// What the kernels of shaders/formula need to know of a formula, as GLSL and OpenCL C. It is written from the
// operations, and holds nothing that a user typed.
std::string kernel_definitions(const Formula& formula);

// Laid out as shaders/formula/layout.h says.
std::size_t packed_size(const FormulaTable& table);
uvec4 packed_element(const FormulaTable& table, std::size_t index);

}  // namespace mandelscope
