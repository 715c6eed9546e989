#include "gl/context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <future>

#include "base/error.hpp"
#include "gl/egl.hpp"

namespace mandelscope::gl {
namespace {

constexpr const char* kNoDriver = "no EGL driver is installed";

Device describe(const Api& api, int index) {
  Device device{index, reinterpret_cast<const char*>(api.GetString(GL_RENDERER))};
  device.is_software = is_software_renderer(api);
  device.has_doubles = api.ARB_gpu_shader_fp64 != 0;
  if (api.VERSION_4_3 != 0) {
    GLint64 bytes = 0;
    api.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    device.max_storage_bytes = static_cast<std::size_t>(bytes);
  }
  return device;
}

Devices try_each_device() {
  Devices devices{.reason = kNoDriver};
  for (int index = 0, count = Context::device_count(); index < count; ++index) {
    try {
      devices.usable.push_back(Context(index).device());
    } catch (const DeviceFailure& failure) {
      devices.reason = failure.what();
    }
  }
  if (!devices.usable.empty()) devices.reason.clear();
  return devices;
}

}  // namespace

class Context::Native {
 public:
  Native(int device_index, Profile profile) {
    const std::vector<EGLDisplay> displays = egl_.displays();
    if (displays.empty()) throw DeviceFailure(kNoDriver);
    if (device_index < 0 || device_index >= std::ssize(displays)) {
      throw DeviceFailure(fmt::format("there is no OpenGL device {}", device_index));
    }
    display_ = displays[device_index];
    if (egl_.Initialize(display_, nullptr, nullptr) == EGL_FALSE ||
        egl_.BindAPI(EGL_OPENGL_API) == EGL_FALSE) {
      fail("cannot start the graphics driver");
    }
    const int major = profile == Profile::Compute ? 4 : 3;
    // Without the first strategy a context cannot tell that its GPU was reset.
    for (const EGLint on_reset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
      context_ = create(major, on_reset);
      if (context_ != EGL_NO_CONTEXT) return;
    }
    fail(fmt::format("the graphics driver does not offer OpenGL {}.3", major));
  }
  Native(const Native&) = delete;
  Native& operator=(const Native&) = delete;

  ~Native() {
    if (egl_.GetCurrentContext() == context_)
      egl_.MakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    egl_.DestroyContext(display_, context_);
  }

  void make_current() const {
    if (egl_.GetCurrentContext() == context_) return;
    if (egl_.MakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
      fail("cannot use the OpenGL context");
    }
  }

  GLADloadfunc loader() const { return egl_.GetProcAddress; }

 private:
  EGLContext create(int major, EGLint on_reset) const {
    const std::array<EGLint, 5> wanted = {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE, 0, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint configs = 0;
    egl_.ChooseConfig(display_, wanted.data(), &config, 1, &configs);

    std::vector<EGLint> attributes;
    const auto ask = [&](EGLint name, EGLint value) { attributes.insert(attributes.end(), {name, value}); };
    ask(EGL_CONTEXT_MAJOR_VERSION, major);
    ask(EGL_CONTEXT_MINOR_VERSION, 3);
    ask(EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    if (on_reset != EGL_NO_RESET_NOTIFICATION) ask(EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, on_reset);
    if (debug_requested()) ask(EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE);
    attributes.push_back(EGL_NONE);
    return egl_.CreateContext(display_, config, EGL_NO_CONTEXT, attributes.data());
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw DeviceFailure(fmt::format("{} (EGL error {:#x})", problem, egl_.GetError()));
  }

  Egl egl_;
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
};

bool is_software_renderer(const Api& api) {
  constexpr std::array kSoftwareNames = {"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"};
  const std::string_view renderer = reinterpret_cast<const char*>(api.GetString(GL_RENDERER));
  return std::ranges::any_of(kSoftwareNames,
                             [&](const char* name) { return renderer.find(name) != std::string_view::npos; });
}

Devices list_devices() {
  try {
    // On a thread of its own, since the caller's may have a context current.
    return std::async(std::launch::async, try_each_device).get();
  } catch (const DeviceFailure& failure) {
    return {.reason = failure.what()};
  }
}

int Context::device_count() {
  return static_cast<int>(Egl().displays().size());
}

Context::Context(int device_index, Profile profile) {
  open(device_index, profile);
}

Context::Context(Profile profile) {
  const int last = std::max(device_count() - 1, 0);
  for (int index = 0;; ++index) {
    try {
      open(index, profile);
      return;
    } catch (const DeviceFailure&) {
      if (index == last) throw;
    }
  }
}

Context::~Context() = default;

void Context::make_current() const {
  native_->make_current();
}

void Context::open(int device_index, Profile profile) {
  native_ = std::make_unique<Native>(device_index, profile);
  native_->make_current();
  api_ = load_api(native_->loader());
  device_ = describe(api_, device_index);
}

}  // namespace mandelscope::gl
