#pragma once

#include <memory>

#include "gl/api.hpp"

namespace mandelscope::gl {

enum class Profile {
  Compute,  // OpenGL 4.3 core
  Drawing,  // OpenGL 3.3 core
};

// A context as EGL or a window system gives it. Destroy it on the thread where it was last current.
class NativeContext {
 public:
  NativeContext() = default;
  NativeContext(const NativeContext&) = delete;
  NativeContext& operator=(const NativeContext&) = delete;
  virtual ~NativeContext() = default;

  // Cheap if it is current already. Throws DeviceFailure.
  virtual void make_current() const = 0;
  virtual GLADloadfunc loader() const = 0;
  // A new compute context with the same objects, for the calling thread. Throws DeviceFailure.
  virtual std::unique_ptr<NativeContext> share() const = 0;
};

// One that needs no display. Throws DeviceFailure with the reason.
std::unique_ptr<NativeContext> make_egl_context(int device_index, Profile profile);

}  // namespace mandelscope::gl
