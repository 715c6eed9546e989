#pragma once

#include <string>

#include "formats/own/keys.hpp"
#include "scene/scene.hpp"

// The recorded contrast's part of the scene file.
namespace mandelscope::formats {

// The [contrast] table, or nothing if the scene has no recorded contrast.
std::string contrast_table(const scene::Scene& scene);

// Reads the table into a scene that has its view, fractal and look already. Throws InputError, naming the
// line and cause.
void read_contrast_table(Keys& keys, scene::Scene& scene);

}  // namespace mandelscope::formats
