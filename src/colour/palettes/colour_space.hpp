#pragma once

#include <glm/vec3.hpp>

#include "base/pixel.hpp"

namespace mandelscope::colour {

// The sRGB transfer function and its inverse, from 0 to 1.
double srgb_from_linear(double light);
double linear_from_srgb(double code);

LinearRgb to_linear(Rgba8 colour);
Rgba8 to_srgb(LinearRgb colour);

// Björn Ottosson's perceptual space: lightness, green to red, blue to yellow.
using Oklab = glm::dvec3;

Oklab to_oklab(LinearRgb colour);
// Clips to the sRGB gamut.
LinearRgb from_oklab(const Oklab& colour);

}  // namespace mandelscope::colour
