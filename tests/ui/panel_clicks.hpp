#pragma once

#include "app/running_application.hpp"
#include "gl/context.hpp"
#include "ui/panel_driver.hpp"
#include "ui/panels/panels.hpp"

namespace mandelscope {

// The window's own panels and dialogs, over a real application. OpenGL only holds their thumbnails.
class PanelClicks : public ApplicationThreads {
 protected:
  void draw() {
    panels.keep_one_open();
    app.update(0.05, {}, {});
    if (!ImGui::IsAnyItemActive()) app.explorer().end_gesture();
    const Dialog* dialog = panels.dialogs().top();
    if (!dialog || !dialog->frame(kSmall)) panels.draw_side_bar();
    panels.dialogs().show(kSmall);
  }

  void open_layers() {
    app.settings().shows_colours = true;
    user.click("Palette and layers");
  }

  const std::vector<Layer>& layers() const { return app.scene().look.layers; }

  gl::Context context{gl::Profile::Drawing};
  Application& app = start(Scene());
  Placement placement;
  Panels panels{app, context.api(), placement};
  PanelDriver user{[this] { draw(); }};
};

}  // namespace mandelscope
