#pragma once

#include "app/application.hpp"
#include "ui/gradient_editor.hpp"

namespace mandelscope {

// Every part of the look. A change shows at once, and is one step to undo.
class ColourPanel {
 public:
  void draw(Application& app);

 private:
  GradientEditor editor_;
};

}  // namespace mandelscope
