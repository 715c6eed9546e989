#pragma once

#include <gtest/gtest.h>

#include "app/running_application.hpp"
#include "gl/context.hpp"
#include "scene/view/navigation.hpp"
#include "ui/panel_driver.hpp"
#include "ui/shell/interface.hpp"

namespace mandelscope {

class RecordedWindow final : public WindowSystem {
 public:
  bool is_full_screen() const override { return false; }
  void toggle_full_screen() override {}
  void set_title(const std::string& words) override { title = words; }
  std::string clipboard() const override { return copied; }
  void set_clipboard(const std::string& text) override { copied = text; }
  bool take_close_request() override { return false; }
  bool is_key_down(int /*key*/) const override { return false; }

  std::string title;
  std::string copied;
};

// The whole interface with no window. The picture has a pixel to four units of the screen, to be quick.
class WholeInterface : public ApplicationThreads {
 protected:
  static constexpr float kPixelsPerUnit = 0.25F;

  WholeInterface() {
    ImGui::GetIO().DisplayFramebufferScale = {kPixelsPerUnit, kPixelsPerUnit};
    resize({1024, 600});
    user.on_mouse = [this](ImVec2 at, bool is_down) {
      const glm::dvec2 position(at.x * kPixelsPerUnit, at.y * kPixelsPerUnit);
      events_.push_back({.kind = InputEvent::Kind::Move, .position = position});
      if (std::exchange(is_down_, is_down) != is_down)
        events_.push_back({.kind = InputEvent::Kind::Button,
                           .action = is_down ? GLFW_PRESS : GLFW_RELEASE,
                           .modifiers = modifiers_held,
                           .position = position});
    };
  }

  void resize(ImVec2 screen) {
    ImGui::GetIO().DisplaySize = screen;
    app.explorer().resize(
        {static_cast<int>(screen.x * kPixelsPerUnit), static_cast<int>(screen.y * kPixelsPerUnit)});
  }

  void press(int key, int modifiers = 0) {
    events_.push_back({InputEvent::Kind::Key, key, key, GLFW_PRESS, modifiers});
    user.settle();
  }

  void drop(const std::filesystem::path& path) {
    events_.push_back({.kind = InputEvent::Kind::Drop, .path = path});
    user.settle();
  }

  void scroll(ImVec2 at) {
    user.move_mouse(at, false);
    events_.push_back({.kind = InputEvent::Kind::Scroll,
                       .position = {at.x * kPixelsPerUnit, at.y * kPixelsPerUnit},
                       .scroll = {0, 1}});
    user.settle();
  }

  ImVec2 place_of(std::complex<double> point) const {
    return on_screen(interface.placement(),
                     position_of(app.scene().view, app.explorer().size(), DecimalComplex::from(point)));
  }

  void click_point(std::complex<double> point) {
    for (const bool is_down : {false, true, false}) user.move_mouse(place_of(point), is_down);
  }

  bool draws_until(const std::function<bool()>& holds) {
    return eventually([&] {
      user.settle();
      return holds();
    });
  }

  bool rests() {
    return draws_until([&] {
      return app.jobs().is_empty() && !app.explorer().is_moving() && !app.view().is_busy() &&
             !app.comparison().is_busy() && !app.retreat().is_under_way();
    });
  }

  int modifiers_held = 0;
  gl::Context context{gl::Profile::Drawing};
  Compositor compositor{context.api()};
  Application& app = start(Scene());
  RecordedWindow window;
  Interface interface { app, window, compositor, context.api() };
  PanelDriver user{[this] {
    interface.handle(std::exchange(events_, {}));
    interface.update(0.05);
    interface.draw();
  }};

 private:
  std::vector<InputEvent> events_;
  bool is_down_ = false;
};

}  // namespace mandelscope
