#pragma once

#include <functional>
#include <utility>

#include "app/view/second_view.hpp"
#include "app/view/tour_player.hpp"

namespace mandelscope::app {

// The incoming picture of a tour's cross-fade, which lies over the window's own. It has a viewport to itself,
// opened for the first tour that needs one.
class CrossFade {
 public:
  explicit CrossFade(std::function<void()> wake) : view_(std::move(wake)) {}

  // Once a frame, after `main` was updated with `request`.
  void update(const TourPlayer& player, const LiveView& main, viewport::DrawRequest request,
              Messages& messages);

  // Null while nothing lies over the picture.
  const viewport::Composition* composition() const {
    return view_ && opacity_ > 0 ? &view_->composition() : nullptr;
  }
  double opacity() const { return opacity_; }
  bool is_busy() const { return is_drawing_ && view_ && view_->is_busy(); }

 private:
  SecondView view_;
  bool is_drawing_ = false;
  double opacity_ = 0;
};

}  // namespace mandelscope::app
