#pragma once

#include <string>

namespace mandelscope::ui {

// What the interface asks of the window that it is in.
class WindowSystem {
 public:
  virtual ~WindowSystem() = default;

  virtual bool is_full_screen() const = 0;
  virtual void toggle_full_screen() = 0;
  virtual void set_title(const std::string& title) = 0;
  virtual std::string clipboard() const = 0;
  virtual void set_clipboard(const std::string& text) = 0;
  // Whether its close button was clicked since the last call.
  virtual bool take_close_request() = 0;
  virtual bool is_key_down(int key) const = 0;
};

}  // namespace mandelscope::ui
