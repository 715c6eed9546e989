#pragma once

#include "app/jobs.hpp"
#include "app/render_choices.hpp"

#include "app/view/live_view.hpp"
#include "ui/commands/commands.hpp"

namespace mandelscope::ui {

// The items of the menu that drops from the toolbar.
class MainMenu {
 public:
  MainMenu(const Commands& commands, app::LiveView& view, app::RenderChoices& choices, app::Jobs& jobs)
      : commands_(commands), view_(view), choices_(choices), jobs_(jobs) {}

  void draw();
  // Only the items of that submenu.
  void draw_submenu(std::string_view name) const;

 private:
  void draw_item(const MenuCommand& command) const;
  void draw_items(Menu menu) const;
  void draw_device_menu();

  const Commands& commands_;
  app::LiveView& view_;
  app::RenderChoices& choices_;
  app::Jobs& jobs_;
  std::optional<devices::DeviceList> devices_;
  bool has_asked_for_devices_ = false;
};

}  // namespace mandelscope::ui
