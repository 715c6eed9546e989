#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/xaos/xaos_formulas.hpp"
#include "scene/look/look.hpp"

namespace mandelscope::formats {

// The listed colours, or the first of those that the seed of a random palette gives. None for the built-in
// one.
std::optional<scene::Palette> xaos_palette(const Fields& commands);

// Finishes the recipe with the colouring modes. Gives a note for each that is lost.
std::vector<std::string> add_xaos_modes(const Fields& commands, XaosOrbit& orbit);

// For a position that has a palette.
scene::Look xaos_look(const Fields& commands, const XaosOrbit& orbit);

}  // namespace mandelscope::formats
