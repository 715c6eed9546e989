#pragma once

#include <deque>

#include "ui/panels/corner_panel.hpp"
#include "ui/panels/julia_panels.hpp"
#include "ui/panels/landscape_panel.hpp"
#include "ui/panels/notices.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/tour_overlay.hpp"
#include "ui/shell/capturer.hpp"
#include "ui/shell/overlays.hpp"
#include "ui/shell/steering.hpp"
#include "ui/shell/toolbar.hpp"

namespace mandelscope::ui {

// Sends each input to the part that it is meant for, and lays out the panels. Use it within an ImGui frame.
class Interface {
 public:
  Interface(app::Application& app, WindowSystem& window, Compositor& compositor, const gl::Api& api);

  void handle(std::span<const InputEvent> events);
  void update(double seconds);
  void draw();

  // Whether frames must keep coming although no event arrives.
  bool is_held() const;
  const Placement& placement() const { return placement_; }
  const Commands& commands() const { return commands_; }
  bool quits() const { return state_.quits; }

 private:
  void handle_key(const InputEvent& event);
  void press_number(int key, bool sets);
  std::optional<glm::dvec2> cursor_on_picture() const;
  void place_picture();
  void claim_click();
  void note_followed_hints();
  void update_title();
  // A button that shows the hidden interface again. Returns its bottom.
  float draw_way_back();
  void draw_panels(const Dialog* dialog);
  // Returns the width that is left beside them.
  float draw_julia_panels(float room, ImVec2 toolbar_corner);
  float draw_landscape_panel(float room, ImVec2 toolbar_corner);

  app::Application& app_;
  WindowSystem& window_;
  const gl::Api& api_;
  InterfaceState state_;
  Placement placement_;
  Panels panels_;
  Capturer capturer_;
  Commands commands_;
  std::deque<InputEvent> waiting_;  // held back until a capture is delivered
  Steering steering_;
  MainMenu menu_;
  Toolbar toolbar_;
  Notices notices_;
  CornerPanel corner_panel_;
  Explanations explanations_;
  JuliaMap julia_map_;
  LandscapePanel landscape_panel_{app_.explorer()};
  TourOverlay tour_overlay_{app_.tour(), app_.messages(), api_};
  float covered_ = 0;    // the width that the side bar takes in this frame
  std::string subject_;  // of the title
  std::optional<JuliaPreview> julia_preview_;
};

}  // namespace mandelscope::ui
