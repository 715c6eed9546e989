#pragma once

#include "app/hybrid_form.hpp"

namespace mandelscope {

// Edits a formula with switches or as text. While an edit is no formula, it says why and keeps the last one.
class HybridEditor {
 public:
  void draw(Lines& formula);

 private:
  bool draw_rows();

  std::optional<Lines> shown_;
  std::vector<HybridRow> rows_;  // its own, so that a repeated line stays while it is being changed
  std::string text_;
  std::string error_;
};

}  // namespace mandelscope
