#pragma once

#include <cstdint>
#include <vector>

#include "scene/look/look.hpp"

namespace mandelscope::colour {

// Looks near that one, with other colours, cycles and light. `strength` is from 0 to 1. They keep its layers,
// masks and finishing and need the same channels, so showing them iterates nothing anew. A seed always gives
// the same ones.
std::vector<scene::Look> variations_of(const scene::Look& look, std::size_t count, double strength,
                                       std::uint32_t seed);

}  // namespace mandelscope::colour
