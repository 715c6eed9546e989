#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "scene/look/picture_trap.hpp"

namespace mandelscope::formats {

// Decodes the bytes that a look carries. Throws InputError if they are no PNG or JPEG within TrapPicture's
// limits.
std::shared_ptr<const scene::TrapPicture> decode_trap_picture(std::string bytes);

struct OpenedTrapPicture {
  std::shared_ptr<const scene::TrapPicture> picture;
  std::string note;  // a sentence, if it had to be made smaller
};

// Any PNG or JPEG, without its metadata, and scaled down until it is within those limits. Throws InputError
// if it is damaged, or has a side past kMaxSmallPngSide.
OpenedTrapPicture open_trap_picture(const std::filesystem::path& path);

}  // namespace mandelscope::formats
