#pragma once

#include <vector>

#include "formats/fractint/fractint_modes.hpp"
#include "scene/look/look.hpp"

namespace mandelscope::formats {

// Turns the shade into the index of one of the colours, as Fractint does.
scene::Look fractint_look(const Fields& commands, const FractintOrbit& orbit, const FractintShade& shade,
                          const std::vector<Rgba8>& colours);

}  // namespace mandelscope::formats
