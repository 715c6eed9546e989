#pragma once

#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/geometry.hpp"
#include "gl/native_context.hpp"

struct GLFWwindow;

namespace mandelscope::ui {

// Makes hidden windows whose contexts share a window's objects. GLFW allows that only on the window's thread,
// so other threads ask, and wait for its next frame.
class HiddenWindows {
 public:
  explicit HiddenWindows(GLFWwindow* shown) : shown_(shown) {}

  // The shown window's own context. Those that it shares must end before GLFW does.
  std::unique_ptr<gl::NativeContext> shown_context();

  // For the window's thread: once a frame, and before it waits for any thread that may be asking.
  void serve();
  void refuse_from_now_on();

 private:
  class Context;
  GLFWwindow* borrow();
  void give_back(GLFWwindow* window);

  GLFWwindow* shown_;
  std::mutex mutex_;
  std::vector<std::promise<GLFWwindow*>> asking_;
  std::vector<GLFWwindow*> returned_;
  bool refuses_ = false;
};

// A window, not yet shown, with the hints that were set and a context for that profile. Null if the driver
// refuses. Its context is robust if the driver allows, or if `shared` is.
GLFWwindow* create_gl_window(Size size, const char* title, gl::Profile profile, GLFWwindow* shared);

// Why the last call to GLFW on this thread failed.
std::string glfw_reason();

}  // namespace mandelscope::ui
