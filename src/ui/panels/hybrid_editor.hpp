#pragma once

#include "app/forms/hybrid_form.hpp"

namespace mandelscope::ui {

// Edits a formula with switches or as text. While an edit is no formula, it says why and keeps the last one.
class HybridEditor {
 public:
  void draw(graph::Lines& formula);

 private:
  bool draw_rows();

  std::optional<graph::Lines> shown_;
  std::vector<app::HybridRow> rows_;  // its own, so that a repeated line stays while it is being changed
  std::string text_;
  std::string error_;
};

}  // namespace mandelscope::ui
