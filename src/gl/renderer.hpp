#pragma once

#include <cstddef>
#include <string>

#include "gl/api.hpp"

namespace mandelscope::gl {

// What runs a context's commands.
struct Renderer {
  int index = 0;  // among the OpenGL devices
  std::string name;
  std::string vendor;
  bool is_software = false;
  bool has_doubles = false;
  std::size_t max_storage_bytes = 0;  // of one storage block
  std::size_t max_texels = 0;         // of one buffer texture
};

// The renderer of the current context.
Renderer renderer_of(const Api& api, int index);

// Whether a GPU that offers doubles makes them from integers. OpenGL does not say, and trying takes minutes,
// so this goes by the chips that are known to have real ones.
bool emulates_doubles(const Renderer& renderer);

}  // namespace mandelscope::gl
