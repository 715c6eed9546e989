#pragma once

#include "app/view_actions.hpp"

namespace mandelscope {

// Bottom left: where the view is, how it was drawn, and its statistics.
// `covered` is the width that the side bar takes.
void draw_details(Explorer& explorer, const LiveView& view, ViewActions& actions, double& morph_depth,
                  float covered);

// Bottom middle: messages, and the progress of anything slow.
class Notices {
 public:
  void draw(const Messages& messages, Jobs& jobs, LiveView& view, const Explorer& explorer,
            bool shows_details, float covered);

 private:
  Stopwatch since_view_rested_;
  Tally orbit_tally_;
};

}  // namespace mandelscope
