#pragma once

#include <optional>

#include "app/view/explorer.hpp"
#include "app/view/live_view.hpp"

namespace mandelscope::app {

// The way out of a view that shows nothing. It zooms out by growing steps until there is detail, and centres
// that. All of it is one step to undo, and any move of the user's ends it.
class Retreat {
 public:
  enum class DeadEnd { None, NothingEscapes, Featureless };

  Retreat(Explorer& explorer, LiveView& view) : explorer_(explorer), view_(view) {}

  // Whether the finished picture has nothing to see, and why.
  DeadEnd dead_end() const;
  void start();
  bool is_under_way() const { return reached_.has_value(); }
  // Once a frame, after the view's update.
  void update();

 private:
  void back_out();
  void centre_detail();

  Explorer& explorer_;
  LiveView& view_;
  std::optional<scene::Scene> reached_;
  double octaves_ = 0;  // of the next step
};

}  // namespace mandelscope::app
