#pragma once

#include <memory>

#include "gl/native_context.hpp"
#include "gl/renderer.hpp"

namespace mandelscope::gl {

// An OpenGL context with its functions. It belongs to the thread that made it, where it becomes current. Any
// number may exist, on one thread or several, but a thread cannot mix EGL's with a window's.
class Context {
 public:
  // How many devices there are to try. Throws DeviceFailure if there is no driver.
  static int device_count();

  // These need no display and have no default framebuffer. They throw DeviceFailure with the reason.
  explicit Context(int device_index, Profile profile = Profile::Compute);
  // Opens a context on the first device that works.
  explicit Context(Profile profile = Profile::Compute);

  Context(std::unique_ptr<NativeContext> native, int device_index);

  // Objects point to its functions.
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // Cheap if it is current already.
  void make_current() const { native_->make_current(); }
  const NativeContext& native() const { return *native_; }
  const Api& api() const { return api_; }
  const Renderer& device() const { return renderer_; }

 private:
  void adopt(std::unique_ptr<NativeContext> native, int device_index);

  std::unique_ptr<NativeContext> native_;
  Api api_{};
  Renderer renderer_;
};

}  // namespace mandelscope::gl
