#pragma once

#include "app/actions/view_actions.hpp"

namespace mandelscope::ui {

// Bottom left: where the view is, how it was drawn, and its statistics.
// `covered` is the width that the side bar takes.
void draw_details(app::Explorer& explorer, const app::LiveView& view, app::ViewActions& actions,
                  double& morph_depth, float covered);

// Bottom middle: messages, and the progress of anything slow.
class Notices {
 public:
  void draw(const app::Messages& messages, app::Jobs& jobs, app::LiveView& view,
            const app::Explorer& explorer, bool shows_details, float covered);

 private:
  Stopwatch since_view_rested_;
  Tally orbit_tally_;
};

}  // namespace mandelscope::ui
