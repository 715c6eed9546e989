#include "gl/egl.hpp"

#include <array>
#include <string>

namespace mandelscope::gl {

std::vector<EGLDisplay> Egl::displays() const {
  const char* listed = QueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
  const std::string extensions = std::string(listed != nullptr ? listed : "") + " ";
  const auto offers = [&](const std::string& name) {
    return extensions.find(name + " ") != std::string::npos;
  };
  const auto get_display =
      reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(GetProcAddress("eglGetPlatformDisplayEXT"));
  const auto query_devices =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(GetProcAddress("eglQueryDevicesEXT"));
  if (get_display == nullptr) return {};

  std::vector<EGLDisplay> found;
  if (offers("EGL_EXT_platform_device") && query_devices != nullptr) {
    std::array<EGLDeviceEXT, 64> devices{};
    EGLint count = 0;
    query_devices(static_cast<EGLint>(devices.size()), devices.data(), &count);
    for (int i = 0; i < count; ++i)
      found.push_back(get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
  }
  if (found.empty() && offers("EGL_MESA_platform_surfaceless")) {
    found.push_back(get_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  }
  return found;
}

}  // namespace mandelscope::gl
