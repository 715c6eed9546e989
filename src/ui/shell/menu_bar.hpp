#pragma once

#include "app/jobs.hpp"
#include "app/render_choices.hpp"
#include "app/view/explorer.hpp"
#include "app/view/live_view.hpp"
#include "ui/commands/commands.hpp"

namespace mandelscope::ui {

// The small floating menu in the top left corner.
class MenuBar {
 public:
  MenuBar(const Commands& commands, app::Explorer& explorer, app::LiveView& view, app::RenderChoices& choices,
          app::Settings& settings, app::Jobs& jobs)
      : commands_(commands),
        explorer_(explorer),
        view_(view),
        choices_(choices),
        settings_(settings),
        jobs_(jobs) {}

  void draw();

 private:
  void draw_device_menu();

  const Commands& commands_;
  app::Explorer& explorer_;
  app::LiveView& view_;
  app::RenderChoices& choices_;
  app::Settings& settings_;
  app::Jobs& jobs_;
  std::optional<devices::DeviceList> devices_;
  bool has_asked_for_devices_ = false;
};

}  // namespace mandelscope::ui
