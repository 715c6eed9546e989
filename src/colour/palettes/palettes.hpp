#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scene/look/look.hpp"

namespace mandelscope::colour {

// Each with its name and its stops. The first is the one that an empty name means.
const std::vector<scene::Palette>& built_in_palettes();

bool same_but_for_case(std::string_view a, std::string_view b);

// The built-in palette of that name, in any letter case.
std::optional<scene::Palette> find_palette(std::string_view name);

// The palette's own stops, or else those of the built-in palette that it names.
// Throws an InputError that lists the built-in names if it names none of them.
std::vector<scene::ColourStop> stops_of(const scene::Palette& palette);

// The colours at `count` equal steps round the ring from position 0, interpolated in Oklab.
std::vector<LinearRgb> sample_palette(const scene::Palette& palette, int count);

// One colour of the ring. `position` is in turns, and may be any number.
Rgba8 colour_at(const scene::Palette& palette, double position);

}  // namespace mandelscope::colour
