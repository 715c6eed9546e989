#pragma once

#include "app/unskewer.hpp"
#include "ui/draft_list.hpp"
#include "ui/hybrid_editor.hpp"
#include "ui/place_card.hpp"
#include "ui/typed_editor.hpp"

namespace mandelscope {

// The formula picker, the editors of typed and of hybrid formulas, and the view's stretch, a tab each.
class FormulaPanel {
 public:
  FormulaPanel(Explorer& explorer, Unskewer& unskewer, Drafts& drafts, DraftList& draft_list,
               Settings& settings, Jobs& jobs, Messages& messages, const gl::Api& api)
      : explorer_(explorer),
        unskewer_(unskewer),
        drafts_(drafts),
        draft_list_(draft_list),
        settings_(settings),
        jobs_(jobs),
        messages_(messages),
        api_(api) {}

  void draw();

 private:
  void draw_picker();
  void draw_typed();
  void draw_hybrid();
  void draw_stretch();

  Explorer& explorer_;
  Unskewer& unskewer_;
  Drafts& drafts_;
  DraftList& draft_list_;
  Settings& settings_;
  Jobs& jobs_;
  Messages& messages_;
  const gl::Api& api_;
  bool has_asked_for_cards_ = false;
  std::vector<PlaceCard> cards_;
  TypedEditor typed_editor_;
  HybridEditor hybrid_editor_;
  double stretch_degrees_ = 0;  // kept here, since a view with no stretch has no such angle
};

}  // namespace mandelscope
