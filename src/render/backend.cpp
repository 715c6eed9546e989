#include "render/backend.hpp"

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

}  // namespace mandelscope
