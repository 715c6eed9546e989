#pragma once

#include <span>

#include "scene/look/look.hpp"

namespace mandelscope::colour {

// A ring of a picture's main colours, from its darkest, in the order that changes least from stop to stop. It
// has no name. Throws InputError if no pixel is at least half opaque.
scene::Palette palette_of_pixels(std::span<const Rgba8> pixels);

}  // namespace mandelscope::colour
