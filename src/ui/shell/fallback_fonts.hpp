#pragma once

#include <string>
#include <string_view>

#include "platform/fonts/system_fonts.hpp"

namespace mandelscope::ui {

// For names in scripts that the window's own font lacks.

// The line as it must be drawn from left to right: Arabic letters joined, and right-to-left runs reversed.
std::u32string in_drawing_order(std::u32string_view line);

}  // namespace mandelscope::ui
