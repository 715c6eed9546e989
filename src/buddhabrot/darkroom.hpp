#pragma once

#include "buddhabrot/density.hpp"

// Turns a density's counts into a picture.
namespace mandelscope::buddhabrot {

// How each of the three colours is stretched, in the first quantiles of a contrast: the density at which it
// is black, how far above that it is bright, a factor on its gamma, and its mean density. They are measured
// on the survey, so all regions agree on them.
scene::Contrast measure_contrast(Density& density, const scene::Buddhabrot& settings);

// Scales the densities of each colour so that their mean is the measured one.
scene::Contrast with_means_of(scene::Contrast contrast, const scene::Contrast& measured);

// The noise of the picture: the root mean square over the bands that the colouring tells apart. Nothing if no
// orbit has been counted.
std::optional<double> noise_of(const Density::State& state, const scene::Buddhabrot& settings);

// The region with the pixels around it that its smoothing reads.
Region with_apron(Region region, Size picture);

// The size of the canvas that `develop` needs.
Size shrunk(Size size, int shrink);

// Adds the light of a region to a canvas. The density's slab holds the region with its apron. The shading
// gives the contrast, and the look that finishes the light.
void develop(Density& density, const scene::Buddhabrot& settings, Region region, int shrink,
             const colour::Shading& shading, render::Canvas& canvas);

// The position of a bright knot, preferring those near `focus`. Nothing if the picture is black.
std::optional<glm::dvec2> find_knot(Density& density, glm::dvec2 focus);

}  // namespace mandelscope::buddhabrot
