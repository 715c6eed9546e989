#include "render/backend.hpp"

#include <algorithm>
#include <array>

namespace mandelscope {

std::string_view name_of(BackendKind kind) {
  return std::array{"auto", "gl", "cpu", "opencl"}.at(static_cast<std::size_t>(kind));
}

std::string_view title_of(BackendKind kind) {
  return std::array{"Automatic", "OpenGL", "CPU", "OpenCL"}.at(static_cast<std::size_t>(kind));
}

std::size_t max_orbit_points_in(std::size_t memory_bytes) {
  constexpr std::size_t kBytesPerPoint = 100;
  constexpr std::size_t kMaxPoints = 250'000'000;  // keeps the steps of a slice within 32 bits
  return std::min(memory_bytes / 2 / kBytesPerPoint, kMaxPoints);
}

}  // namespace mandelscope
