#pragma once

#include <string>

#include "formats/keys.hpp"
#include "model/scene.hpp"

// The recorded contrast's part of the scene file.
namespace mandelscope {

// The [contrast] table, or nothing if the scene has no recorded contrast.
std::string contrast_table(const Scene& scene);

// For a scene that has its view, fractal and look already. Throws InputError, naming the line and cause.
void read_contrast_table(Keys& keys, Scene& scene);

}  // namespace mandelscope
