#pragma once

#include <string>

#include "formats/keys.hpp"
#include "model/look.hpp"

// The look's part of the scene file.
namespace mandelscope {

std::string look_tables(const Look& look);

// Throws InputError, naming the line and cause.
Look read_look(Keys& keys, int format_version);

}  // namespace mandelscope
