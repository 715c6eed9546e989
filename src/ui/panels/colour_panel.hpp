#pragma once

#include "ui/dialogs/file_chooser.hpp"
#include "ui/panels/gradient_editor.hpp"
#include "ui/panels/look_shelf.hpp"
#include "ui/panels/variation_shelf.hpp"
#include "ui/widgets/histogram.hpp"

namespace mandelscope::ui {

// Every part of the look. A change shows at once, and is one step to undo.
class ColourPanel {
 public:
  ColourPanel(app::Explorer& explorer, app::LiveView& view, app::Studio& studio, const app::Drafts& drafts,
              const app::Settings& settings, DialogStack& dialogs, FileChooser& chooser, LookShelf& shelf,
              const gl::Api& api)
      : explorer_(explorer),
        view_(view),
        studio_(studio),
        drafts_(drafts),
        settings_(settings),
        dialogs_(dialogs),
        chooser_(chooser),
        shelf_(shelf),
        variations_(explorer, view, studio, api) {}

  void draw();

  // Asks for a click on the picture, and then passes on the colour there.
  std::function<void(std::function<void(Rgba8)>)> pick_colour;

 private:
  void draw_looks() { shelf_.draw(); }
  void draw_variations() { variations_.draw(); }
  void draw_palette();
  void pick_for_stop(std::size_t stop);
  void draw_swatches();
  void draw_light();

  app::Explorer& explorer_;
  const app::LiveView& view_;
  app::Studio& studio_;
  const app::Drafts& drafts_;
  const app::Settings& settings_;
  DialogStack& dialogs_;
  FileChooser& chooser_;
  LookShelf& shelf_;
  VariationShelf variations_;
  GradientEditor editor_;
  Histogram histogram_;
  scene::LayerIndex layer_;
  bool was_edit_refused_ = false;
};

}  // namespace mandelscope::ui
