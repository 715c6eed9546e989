#include "gl/renderer.hpp"

#include <algorithm>
#include <initializer_list>

namespace mandelscope::gl {
namespace {

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

}  // namespace

Renderer renderer_of(const Api& api, int index) {
  const auto text = [&](GLenum name) { return reinterpret_cast<const char*>(api.GetString(name)); };
  Renderer renderer{index, text(GL_RENDERER), text(GL_VENDOR)};
  renderer.is_software =
      mentions(renderer.name, {"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer", "Basic Render"});
  renderer.has_doubles = api.ARB_gpu_shader_fp64 != 0;
  if (api.VERSION_4_3 != 0) {
    GLint64 bytes = 0;
    api.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    renderer.max_storage_bytes = static_cast<std::size_t>(bytes);
    GLint64 texels = 0;
    api.GetInteger64v(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    renderer.max_texels = static_cast<std::size_t>(texels);
  }
  return renderer;
}

bool emulates_doubles(const Renderer& renderer) {
  const std::string names = renderer.vendor + " " + renderer.name;
  if (renderer.is_software || mentions(names, {"NVIDIA", "nouveau", "Mesa NV"})) return false;
  if (mentions(names, {"AMD", "Radeon"}))
    return mentions(names, {"CEDAR", "REDWOOD", "JUNIPER", "PALM", "SUMO", "BARTS", "TURKS", "CAICOS"});
  // Intel's, up to generation 9 and again from Xe2, by the code that Mesa puts in brackets.
  return !mentions(names, {"(IVB", "(HSW", "(BDW", "(SKL", "(KBL", "(AML", "(CFL", "(WHL", "(CML", "(LNL",
                           "(BMG", "(PTL"});
}

}  // namespace mandelscope::gl
