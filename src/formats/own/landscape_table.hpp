#pragma once

#include <string>

#include "formats/own/keys.hpp"
#include "scene/scene.hpp"

// The scene file's [landscape].
namespace mandelscope::formats {

// The table's text. Empty for a flat view with the usual landscape.
std::string landscape_table(const scene::Scene& scene);

// Throws InputError, naming the line and cause.
scene::Landscape read_landscape(Keys& keys);

}  // namespace mandelscope::formats
