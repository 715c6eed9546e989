#pragma once

#include "app/application.hpp"
#include "ui/hybrid_editor.hpp"
#include "ui/place_card.hpp"

namespace mandelscope {

// The formula picker, the hybrid editor and the view's stretch, a tab each.
class FormulaPanel {
 public:
  FormulaPanel(Application& app, const gl::Api& api) : app_(app), api_(api) {}

  void draw();

 private:
  void draw_picker();
  void draw_editor();
  void draw_stretch();

  Application& app_;
  const gl::Api& api_;
  bool has_asked_for_cards_ = false;
  std::vector<PlaceCard> cards_;
  HybridEditor editor_;
  double stretch_degrees_ = 0;  // which a view with no stretch cannot hold
};

}  // namespace mandelscope
