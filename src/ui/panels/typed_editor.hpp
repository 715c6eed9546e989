#pragma once

#include <array>

#include "app/forms/formula_draft.hpp"
#include "app/storage/drafts.hpp"

namespace mandelscope::ui {

// A formula's text, with a mark at its error, and controls for its parameters and functions.
class TypedEditor {
 public:
  // Gives whether an example was picked.
  bool draw(catalogue::Fractal& fractal, app::Drafts& drafts);
  // Takes the text as if it had been typed.
  void set_text(std::string text, catalogue::Fractal& fractal);
  // Drops text with an error for the fractal's own.
  void start_again() { draft_ = {}; }

 private:
  bool draw_text();
  void draw_arguments(catalogue::TypedFormula& formula);

  app::FormulaDraft draft_;
  // The ranges of the sliders for each part of each parameter. They grow to fit a value, but not during a
  // drag.
  std::array<std::array<double, 2>, syntax::kParameters> reaches_{};
};

}  // namespace mandelscope::ui
