#pragma once

#include <optional>
#include <string>

#include "scene/look/look.hpp"

namespace mandelscope::colour {

// What keeps two looks from blending, as a phrase such as "layer 2 has another source". Nothing if they
// blend.
std::optional<std::string> obstacle_to_blending(const scene::Look& from, const scene::Look& to);

// `from` at 0 and `to` at 1. Numbers, colours and palettes blend, and a layer or a mask that only one look
// shows fades. Looks with an obstacle change over at the middle: cross-fade their pictures instead.
scene::Look blend(const scene::Look& from, const scene::Look& to, double amount);

// Mixes two colours in a perceptual space.
Rgba8 blend(Rgba8 from, Rgba8 to, double amount);

}  // namespace mandelscope::colour
