#pragma once

#include "ui/workbench.hpp"

namespace mandelscope {

// The small floating menu in the top left corner.
class MenuBar {
 public:
  void draw(Workbench& workbench);

 private:
  void draw_device_menu(Application& app);

  std::optional<DeviceList> devices_;
  bool has_asked_for_devices_ = false;
};

}  // namespace mandelscope
