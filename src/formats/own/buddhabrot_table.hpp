#pragma once

#include <string>

#include "formats/own/keys.hpp"
#include "scene/scene.hpp"

// The scene file's [buddhabrot].
namespace mandelscope::formats {

// The table's text. Empty for a scene that is no Buddhabrot.
std::string buddhabrot_table(const scene::Scene& scene);
// Reads the table into a scene that has its view and its formula. Throws InputError, naming the line and
// cause.
void read_buddhabrot_table(Keys& keys, scene::Scene& scene);

}  // namespace mandelscope::formats
