#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gl/context.hpp"
#include "gl/shared_texture.hpp"

namespace mandelscope::gl {

// The context that shows pictures, as the engines on other threads see it. Both must outlive them.
struct Display {
  explicit Display(const Context& shown_with) : context(shown_with), textures(shown_with.api()) {}

  const Context& context;
  TexturePool textures;
};

// The OpenGL devices, numbered as the driver lists them. A display's own device is reached through the
// display: some drivers refuse EGL beside a window, and only a shared context can hand over textures.
class Devices {
 public:
  // `display` may be null. The calling thread must have no context current.
  explicit Devices(Display* display);

  int count() const { return static_cast<int>(is_gpu_.size()); }
  // Why there is none.
  const std::string& reason() const { return reason_; }
  // Whether the device is a GPU, as far as is known without opening it.
  bool is_gpu(int index) const { return is_gpu_.at(index); }
  // Null unless that device is the display's.
  Display* display_on(int index) const { return index == display_index_ ? display_ : nullptr; }
  // A compute context for the calling thread. Throws DeviceFailure.
  std::unique_ptr<Context> open(int index) const;

 private:
  int find_display() const;

  Display* display_;
  std::vector<bool> is_gpu_;
  std::optional<int> display_index_;
  std::string reason_ = "no EGL driver is installed";
};

}  // namespace mandelscope::gl
