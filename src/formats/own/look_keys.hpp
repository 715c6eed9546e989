#pragma once

#include <string>

#include "formats/own/keys.hpp"
#include "scene/look/look.hpp"

// The look's part of the scene file.
namespace mandelscope::formats {

std::string look_tables(const scene::Look& look);

// Throws InputError, naming the line and cause.
scene::Look read_look(Keys& keys, int format_version);

}  // namespace mandelscope::formats
