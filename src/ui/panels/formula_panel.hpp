#pragma once

#include "app/view/unskewer.hpp"
#include "ui/panels/draft_list.hpp"
#include "ui/panels/hybrid_editor.hpp"
#include "ui/panels/parameter_editor.hpp"
#include "ui/panels/typed_editor.hpp"
#include "ui/widgets/place_card.hpp"

namespace mandelscope::ui {

// The formula picker, the editors of typed and of hybrid formulas, and the view's stretch, a tab each.
class FormulaPanel {
 public:
  FormulaPanel(app::Explorer& explorer, app::Unskewer& unskewer, app::Drafts& drafts, DraftList& draft_list,
               app::Settings& settings, app::Jobs& jobs, app::Messages& messages, const gl::Api& api,
               const Placement& placement)
      : explorer_(explorer),
        unskewer_(unskewer),

        draft_list_(draft_list),
        settings_(settings),
        jobs_(jobs),
        messages_(messages),
        api_(api),
        typed_editor_(explorer, drafts, jobs, api),
        parameter_editor_(explorer, placement) {}

  void draw();

 private:
  void draw_picker();
  void draw_typed();
  void draw_hybrid();
  void draw_stretch();

  app::Explorer& explorer_;
  app::Unskewer& unskewer_;

  DraftList& draft_list_;
  app::Settings& settings_;
  app::Jobs& jobs_;
  app::Messages& messages_;
  const gl::Api& api_;
  bool has_asked_for_cards_ = false;
  std::vector<PlaceCard> cards_;
  TypedEditor typed_editor_;
  ParameterEditor parameter_editor_;
  HybridEditor hybrid_editor_;
  double stretch_degrees_ = 0;  // kept here, since a view with no stretch has no such angle
};

}  // namespace mandelscope::ui
