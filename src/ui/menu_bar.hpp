#pragma once

#include "app/explorer.hpp"
#include "app/jobs.hpp"
#include "app/live_view.hpp"
#include "app/render_choices.hpp"
#include "ui/commands.hpp"

namespace mandelscope {

// The small floating menu in the top left corner.
class MenuBar {
 public:
  MenuBar(const Commands& commands, Explorer& explorer, LiveView& view, RenderChoices& choices,
          Settings& settings, Jobs& jobs)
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
  Explorer& explorer_;
  LiveView& view_;
  RenderChoices& choices_;
  Settings& settings_;
  Jobs& jobs_;
  std::optional<DeviceList> devices_;
  bool has_asked_for_devices_ = false;
};

}  // namespace mandelscope
