#include "gl/api.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "base/error.hpp"

namespace mandelscope::gl {
namespace {

void GLAD_API_PTR abort_on_error(GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message,
                                 const void*) {
  fmt::print(stderr, "OpenGL {}: {}\n", type == GL_DEBUG_TYPE_ERROR ? "error" : "misuse", message);
  std::abort();
}

void watch_for_errors(const Api& api) {
  api.Enable(GL_DEBUG_OUTPUT);
  api.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  api.DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
  for (const GLenum type : {GL_DEBUG_TYPE_ERROR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR}) {
    api.DebugMessageControl(GL_DEBUG_SOURCE_API, type, GL_DONT_CARE, 0, nullptr, GL_TRUE);
  }
  api.DebugMessageCallback(abort_on_error, nullptr);
}

}  // namespace

Api load_api(GLADloadfunc get_proc_address) {
  Api api{};
  if (gladLoadGLContext(&api, get_proc_address) == 0 || api.VERSION_3_3 == 0) {
    throw DeviceFailure("the graphics driver does not offer OpenGL 3.3");
  }
  if (debug_requested() && api.DebugMessageCallback != nullptr) watch_for_errors(api);
  return api;
}

bool debug_requested() {
  const char* value = std::getenv("MANDELSCOPE_GL_DEBUG");
  return value != nullptr && std::string_view(value) == "1";
}

bool is_lost(const Api& api) {
  return api.GetGraphicsResetStatus != nullptr && api.GetGraphicsResetStatus() != GL_NO_ERROR;
}

void check(const Api& api, std::string_view doing) {
  const GLenum error = api.GetError();
  if (error == GL_OUT_OF_MEMORY)
    throw DeviceFailure(fmt::format("the GPU ran out of memory while {}", doing));
  if (error == GL_CONTEXT_LOST || is_lost(api)) {
    throw DeviceFailure(fmt::format("the GPU was reset or lost while {}", doing));
  }
  if (error != GL_NO_ERROR) throw DeviceFailure(fmt::format("OpenGL error {:#x} while {}", error, doing));
}

}  // namespace mandelscope::gl
