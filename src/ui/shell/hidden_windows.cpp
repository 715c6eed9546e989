#include "ui/shell/hidden_windows.hpp"

#include <GLFW/glfw3.h>

#include <utility>

#include "base/error.hpp"

namespace mandelscope::ui {

std::string glfw_reason() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description ? description : "no reason was given";
}

GLFWwindow* create_gl_window(Size size, const char* title, gl::Profile profile, GLFWwindow* shared) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, profile == gl::Profile::Compute ? 4 : 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, gl::debug_requested());
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  // After a GPU reset, Mesa aborts a process that has any other kind of context. Contexts that share must be
  // of one kind, so the same one succeeds for all.
  for (const int on_reset : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, on_reset);
    if (GLFWwindow* window = glfwCreateWindow(size.width, size.height, title, nullptr, shared)) return window;
  }
  return nullptr;
}

class HiddenWindows::Context final : public gl::NativeContext {
 public:
  Context(HiddenWindows& owner, GLFWwindow* window) : owner_(owner), window_(window) {}
  ~Context() override {
    if (glfwGetCurrentContext() == window_) glfwMakeContextCurrent(nullptr);
    if (window_ != owner_.shown_) owner_.give_back(window_);
  }

  void make_current() const override {
    if (glfwGetCurrentContext() == window_) return;
    glfwMakeContextCurrent(window_);
    if (glfwGetCurrentContext() != window_)
      throw DeviceFailure("cannot use the OpenGL context: " + glfw_reason());
  }
  GLADloadfunc loader() const override { return glfwGetProcAddress; }
  std::unique_ptr<NativeContext> share() const override {
    return std::make_unique<Context>(owner_, owner_.borrow());
  }

 private:
  HiddenWindows& owner_;
  GLFWwindow* window_;
};

std::unique_ptr<gl::NativeContext> HiddenWindows::shown_context() {
  return std::make_unique<Context>(*this, shown_);
}

GLFWwindow* HiddenWindows::borrow() {
  std::unique_lock lock(mutex_);
  if (refuses_) throw Cancelled();
  std::future<GLFWwindow*> answer = asking_.emplace_back().get_future();
  lock.unlock();
  glfwPostEmptyEvent();
  return answer.get();
}

void HiddenWindows::give_back(GLFWwindow* window) {
  const std::scoped_lock lock(mutex_);
  returned_.push_back(window);
}

void HiddenWindows::serve() {
  const std::scoped_lock lock(mutex_);
  for (GLFWwindow* window : std::exchange(returned_, {})) glfwDestroyWindow(window);
  for (std::promise<GLFWwindow*>& promise : std::exchange(asking_, {})) {
    if (GLFWwindow* window = create_gl_window({1, 1}, "compute", gl::Profile::Compute, shown_)) {
      promise.set_value(window);
    } else {
      promise.set_exception(std::make_exception_ptr(
          DeviceFailure("the graphics driver does not offer OpenGL 4.3: " + glfw_reason())));
    }
  }
}

void HiddenWindows::refuse_from_now_on() {
  const std::scoped_lock lock(mutex_);
  refuses_ = true;
  for (std::promise<GLFWwindow*>& promise : std::exchange(asking_, {}))
    promise.set_exception(std::make_exception_ptr(Cancelled()));
}

}  // namespace mandelscope::ui
