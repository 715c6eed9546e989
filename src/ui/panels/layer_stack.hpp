#pragma once

#include "scene/look/look.hpp"

namespace mandelscope::ui {

// A row for each layer and mask, top first, and the controls that add, name, hide, move and remove the chosen
// one.
void draw_layer_stack(scene::Look& look, scene::LayerIndex& chosen);

// The nearest to it that the look has.
scene::LayerIndex existing_layer(const scene::Look& look, scene::LayerIndex index);

}  // namespace mandelscope::ui
