#include "render/backend.hpp"

#include <array>

namespace mandelscope {

std::string_view name_of(BackendKind kind) {
  return std::array{"auto", "gl", "cpu", "opencl"}.at(static_cast<std::size_t>(kind));
}

std::string_view title_of(BackendKind kind) {
  return std::array{"Automatic", "OpenGL", "CPU", "OpenCL"}.at(static_cast<std::size_t>(kind));
}

}  // namespace mandelscope
