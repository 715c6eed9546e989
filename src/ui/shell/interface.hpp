#pragma once

#include <deque>

#include "ui/panels/panels.hpp"
#include "ui/panels/status_panels.hpp"
#include "ui/shell/capturer.hpp"
#include "ui/shell/menu_bar.hpp"
#include "ui/shell/overlays.hpp"
#include "ui/shell/steering.hpp"

namespace mandelscope::ui {

// Sends each input to the part that it is meant for, and lays out the panels. Use it within an ImGui frame.
class Interface {
 public:
  Interface(app::Application& app, NativeWindow& window, Compositor& compositor, const gl::Api& api);

  void handle(std::span<const InputEvent> events);
  void update(double seconds);
  void draw();

  // Whether frames must keep coming although no event arrives.
  bool is_held() const;
  const Stage& stage() const { return stage_; }
  bool quits() const { return state_.quits; }

 private:
  void handle_key(const InputEvent& event);
  void press_number(int key, bool sets);
  std::optional<glm::dvec2> cursor_on_picture() const;
  void place_picture();
  void draw_panels();

  app::Application& app_;
  NativeWindow& window_;
  const gl::Api& api_;
  InterfaceState state_;
  Stage stage_;
  Panels panels_;
  Capturer capturer_;
  Commands commands_;
  std::deque<InputEvent> waiting_;  // held back until a capture is delivered
  Steering steering_;
  MenuBar menu_bar_;

  float covered_ = 0;  // the width that the side bar takes in this frame
  Notices notices_;
  std::optional<JuliaPreview> julia_preview_;
};

}  // namespace mandelscope::ui
