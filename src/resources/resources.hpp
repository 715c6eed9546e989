#pragma once

#include <span>
#include <string>
#include <string_view>

namespace mandelscope {

struct EmbeddedFile {
  std::string_view name;  // relative to shaders/ or assets/
  std::string_view bytes;
};

std::span<const EmbeddedFile> embedded_shaders();
std::span<const EmbeddedFile> embedded_assets();

// The bytes of a file of assets/. Throws Failure if there is none.
std::string_view asset(std::string_view name);

// A file of shaders/ with each `#include "name"` line replaced by that file, once.
std::string shader_source(std::string_view name);

}  // namespace mandelscope
