#pragma once

#include <string>

#include "numeric/decimal.hpp"

namespace mandelscope::scene {

// "1.4", "2500" or "3.16e227".
std::string zoom_text(const Decimal& zoom);

}  // namespace mandelscope::scene
