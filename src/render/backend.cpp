#include "render/backend.hpp"

#include <algorithm>

namespace mandelscope {

std::string_view name_of(BackendKind kind) {
  switch (kind) {
    case BackendKind::Auto:
      return "auto";
    case BackendKind::Gl:
      return "gl";
    case BackendKind::Cpu:
      return "cpu";
    case BackendKind::OpenCl:
      return "opencl";
  }
  return {};
}

std::size_t max_orbit_points_in(std::size_t memory_bytes) {
  constexpr std::size_t kBytesPerPoint = 100;
  constexpr std::size_t kMaxPoints = 250'000'000;  // keeps the steps of a slice within 32 bits
  return std::min(memory_bytes / 2 / kBytesPerPoint, kMaxPoints);
}

}  // namespace mandelscope
