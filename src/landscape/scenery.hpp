#pragma once

#include "colour/paint/shading.hpp"
#include "landscape/lattice.hpp"
#include "landscape/shared.hpp"

// A scene's camera, relief and weather, as the kernels take them.
namespace mandelscope::landscape {

// From 0 in a flat view to 1: how far relief, light and haze have faded in.
double strength_of(const scene::View& view);

// The result has no levels yet.
Scenery scenery_of(const scene::Scene& scene, Size picture, const Lattice& lattice);

Profile profile_of(const scene::Scene& scene, const Scenery& scenery, const scene::Contrast& contrast);

// The look of the ground's samples. It has no finishing, and the sun takes over from its own light.
scene::Look ground_look(const scene::Scene& scene, const Lattice& lattice);

}  // namespace mandelscope::landscape
