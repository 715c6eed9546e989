#pragma once

#include <array>

#include "app/drafts.hpp"
#include "app/formula_draft.hpp"

namespace mandelscope {

// A formula's text, with a mark at its error, and controls for its parameters and functions.
class TypedEditor {
 public:
  void draw(Fractal& fractal, Drafts& drafts);
  // Takes the text as if it had been typed.
  void set_text(std::string text, Fractal& fractal);
  // Drops text with an error for the fractal's own.
  void start_again() { draft_ = {}; }

 private:
  bool draw_text();
  void draw_arguments(TypedFormula& formula);

  FormulaDraft draft_;
  // The ranges of the sliders for each part of each parameter. They grow to fit a value, but not during a
  // drag.
  std::array<std::array<double, 2>, language::kParameters> reaches_{};
};

}  // namespace mandelscope
