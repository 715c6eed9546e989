#pragma once

#include "scene/scene.hpp"

// The limits of scenes that have a Buddhabrot.
namespace mandelscope::scene {

// The iteration limits of its short, middling and long orbits, in rising order.
std::array<std::uint64_t, 3> orbit_limits(const Scene& scene);

// Throws an InputError that says which of a Buddhabrot's limits is passed.
void check_buddhabrot(const Scene& scene);
// The scene with its zoom and its iterations cut to what a Buddhabrot can have. Any other scene stays as it
// is.
Scene within_buddhabrot_limits(Scene scene);

// The view that holds all orbits. That of z^2 + c is turned so that the figure sits upright.
View buddhabrot_home(const catalogue::Fractal& fractal, Size size);

}  // namespace mandelscope::scene
