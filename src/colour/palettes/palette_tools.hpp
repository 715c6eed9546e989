#pragma once

#include <cstdint>

#include "scene/look/look.hpp"

namespace mandelscope::colour {

// A ring of a few related hues that runs from dark to light and back. Each seed gives its own.
scene::Palette random_palette(std::uint32_t seed);

// The fewest of its stops, and at most `most`, that still show the same gradient.
std::vector<scene::ColourStop> thinned_stops(const scene::Palette& palette, std::size_t most);

}  // namespace mandelscope::colour
