#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/xaos/xaos_formulas.hpp"
#include "scene/look/look.hpp"

namespace mandelscope::formats {

// The listed or the built-in colours, or the first of those that the seed of a random palette gives. None for
// commands that say nothing of colour, and so keep whatever is on the screen.
std::optional<scene::Palette> xaos_palette(const Fields& commands);

// The look of a position that has a palette. It finishes the recipe with the colouring modes.
scene::Look xaos_look(const Fields& commands, XaosOrbit& orbit, std::vector<std::string>& notes);

}  // namespace mandelscope::formats
