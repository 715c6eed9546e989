#pragma once

#include "ui/gradient_editor.hpp"
#include "ui/look_shelf.hpp"

namespace mandelscope {

// Every part of the look. A change shows at once, and is one step to undo.
class ColourPanel {
 public:
  ColourPanel(Explorer& explorer, const LiveView& view, Studio& studio, const Drafts& drafts,
              const Settings& settings, DialogStack& dialogs, LookShelf& shelf)
      : explorer_(explorer),
        view_(view),
        studio_(studio),
        drafts_(drafts),
        settings_(settings),
        dialogs_(dialogs),
        shelf_(shelf) {}

  void draw();

 private:
  void draw_looks() { shelf_.draw(); }
  void draw_palette();
  void draw_swatches();
  void draw_light();

  Explorer& explorer_;
  const LiveView& view_;
  Studio& studio_;
  const Drafts& drafts_;
  const Settings& settings_;
  DialogStack& dialogs_;
  LookShelf& shelf_;
  GradientEditor editor_;
  std::size_t layer_ = 0;
};

}  // namespace mandelscope
