#pragma once

#include <imgui.h>

#include "app/view/comparison.hpp"
#include "ui/shell/main_menu.hpp"

namespace mandelscope::ui {

// The menu and the main commands as icons, in the top left corner.
class Toolbar {
 public:
  Toolbar(const Commands& commands, MainMenu& menu, const app::Explorer& explorer,
          const app::Comparison& comparison, const app::Settings& settings)
      : commands_(commands), menu_(menu), explorer_(explorer), comparison_(comparison), settings_(settings) {}

  // `room` is the width beside the side bar. Where that is too little, the icons lose their names. Returns
  // the toolbar's bottom right corner.
  ImVec2 draw(float room);

 private:
  const char* precision_name() const;

  const Commands& commands_;
  MainMenu& menu_;
  const app::Explorer& explorer_;
  const app::Comparison& comparison_;
  const app::Settings& settings_;
};

}  // namespace mandelscope::ui
