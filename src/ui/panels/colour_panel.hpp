#pragma once

#include "ui/panels/gradient_editor.hpp"
#include "ui/panels/look_shelf.hpp"
#include "ui/widgets/histogram.hpp"

namespace mandelscope::ui {

// Every part of the look. A change shows at once, and is one step to undo.
class ColourPanel {
 public:
  ColourPanel(app::Explorer& explorer, const app::LiveView& view, app::Studio& studio,
              const app::Drafts& drafts, const app::Settings& settings, DialogStack& dialogs,
              LookShelf& shelf)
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

  app::Explorer& explorer_;
  const app::LiveView& view_;
  app::Studio& studio_;
  const app::Drafts& drafts_;
  const app::Settings& settings_;
  DialogStack& dialogs_;
  LookShelf& shelf_;
  GradientEditor editor_;
  Histogram histogram_;
  std::size_t layer_ = 0;
};

}  // namespace mandelscope::ui
