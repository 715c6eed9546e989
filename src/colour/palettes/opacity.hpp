#pragma once

#include <vector>

#include "scene/look/look.hpp"

// A palette's opacity, which runs in a straight line from each stop to the next.
namespace mandelscope::colour {

bool is_opaque(const scene::Palette& palette);

// `position` is in turns, and may be any number.
double opacity_at(const scene::Palette& palette, double position);

// The palette's opacity at the places of sample_palette's colours.
std::vector<float> sample_opacity(const scene::Palette& palette, int count);

}  // namespace mandelscope::colour
