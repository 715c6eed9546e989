#pragma once

#include "app/forms/formula_draft.hpp"
#include "app/storage/drafts.hpp"
#include "app/view/explorer.hpp"
#include "ui/widgets/code_field.hpp"
#include "ui/widgets/picture_texture.hpp"

namespace mandelscope::ui {

// A formula's text, in a window of its own. Each key redraws a small preview, and the picture waits to be
// told.
class TypedEditor {
 public:
  TypedEditor(app::Explorer& explorer, app::Drafts& drafts, app::Jobs& jobs, const gl::Api& api)
      : explorer_(explorer), drafts_(drafts), jobs_(jobs), preview_(api, PictureTexture::Alpha::Ignored) {}

  // The part that belongs in a panel: what was chosen for the formula, and a switch for the window.
  void draw_summary();
  // Beside that panel.
  void draw_window();
  // Takes the text as if it had been typed.
  void set_text(std::string text);
  // Drops what was typed for the fractal's own text.
  void start_again() { draft_ = {}; }

 private:
  void draw_text();
  void draw_buttons();
  void draw_preview(ImVec2 size);
  void note_edit(const std::string& before);
  void submit(bool keeps_view);

  app::Explorer& explorer_;
  app::Drafts& drafts_;
  app::Jobs& jobs_;
  app::FormulaDraft draft_;
  CodeField field_;
  bool is_shown_ = true;
  bool keeps_view_ = false;
  float status_height_ = 0;  // in the last frame

  PictureTexture preview_;
  std::optional<std::pair<scene::Scene, bool>> previewed_;  // and whether in its own view
  bool is_previewing_ = false;
  bool has_preview_ = false;
};

}  // namespace mandelscope::ui
