#pragma once

#include <filesystem>

#include "scene/look/look.hpp"

namespace mandelscope::formats {

// The main colours of a PNG or a JPEG, as a palette with no name. Throws InputError if the picture is
// damaged, or has a side past kMaxSmallPngSide.
scene::Palette palette_of_photograph(const std::filesystem::path& path);

}  // namespace mandelscope::formats
