#pragma once

#include <cstddef>

#include "scene/look/look.hpp"

// The controls of a look's layers, but for their palettes.
namespace mandelscope::ui {

// A row for each layer, top first, and buttons to add, move and remove one.
void draw_layer_stack(scene::Look& look, std::size_t& chosen);
// What the layer colours by, and how it meets those below.
void draw_layer_source(scene::Look& look, std::size_t index);
// How its values run along its palette.
void draw_layer_mapping(scene::Look& look, std::size_t index);

}  // namespace mandelscope::ui
