#pragma once

#include <optional>

#include "formula/catalogue/fractal.hpp"
#include "scene/look/look.hpp"

namespace mandelscope::colour {

// The preset that a fractal opens in: the one that its text names, or one without relief if it folds the
// plane. Nothing if any look suits it, or if the name is unknown.
std::optional<scene::Look> own_look(const catalogue::Fractal& fractal);

}  // namespace mandelscope::colour
