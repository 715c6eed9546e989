#pragma once

#include <string>
#include <vector>

#include "formats/text/field.hpp"
#include "formula/catalogue/fractal.hpp"
#include "scene/look/look.hpp"

// What the importers and exporters of colours share.
namespace mandelscope::formats {

// Three items of a list, from 0 to 255 each.
Rgba8 colour_from_items(const Field& list, std::size_t first = 0);
// Every three items of a list.
std::vector<Rgba8> colours_from_items(const Field& list);
// RRGGBB or RRGGBBAA, with or without a #.
Rgba8 colour_from_hex(const Field& field);

// Colours at equal steps round the ring.
scene::Palette even_palette(const std::vector<Rgba8>& colours);
std::vector<Rgba8> even_colours(const scene::Palette& palette, int count);

enum class Easing { None, Cosine };

// The palette with stops between its own, so that it looks as it does in a program that blends the levels of
// sRGB.
scene::Palette blended_in_srgb(const scene::Palette& palette, Easing easing);
Rgba8 between(Rgba8 from, Rgba8 to, double share);

// A typed formula's escape value lies up to 1 below the pass that ends its loop.
inline constexpr double kShiftToPass = 0.999;

// What to add to an escape value for its whole part to be the step at which |z|^2 first passes the bailout
// or, for a typed formula, the pass that ends its own loop.
double shift_to_count(const catalogue::Fractal& fractal, double bailout);

// A palette's name for a file's heading: never empty.
std::string one_line_name(const scene::Palette& palette);

void sort_by_position(std::vector<scene::ColourStop>& stops);

// How most other programs colour: no shading, a black interior, and a turn of the palette every so many
// iterations.
scene::Look banded_look(double cycle_length);

}  // namespace mandelscope::formats
