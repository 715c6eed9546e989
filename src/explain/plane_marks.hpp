#pragma once

#include "explain/overlays.hpp"

// The overlays that lie at points of the plane, and so move with the picture.
namespace mandelscope::explain {

// A grid with its values. Past a double's digits they count from the view's centre.
void draw_axes(Pen& pen, const Sheet& sheet);

void draw_periods(Pen& pen, const Sheet& sheet, std::span<const deep::Minibrot> minibrots);

// Draws an orbit with its escape circle, and numbers on its first points. `last_step` is as in Overlays.
void draw_orbit(Pen& pen, const Sheet& sheet, const PointOrbit& orbit, std::optional<std::size_t> last_step,
                bool names_circle);

}  // namespace mandelscope::explain
