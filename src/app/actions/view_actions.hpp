#pragma once

#include "app/jobs.hpp"
#include "app/view/explorer.hpp"
#include "app/view/live_view.hpp"

namespace mandelscope::app {

// The user's commands on the view that need more than the Explorer.
class ViewActions {
 public:
  ViewActions(Explorer& explorer, LiveView& view, Jobs& jobs, Messages& messages)
      : explorer_(explorer), view_(view), jobs_(jobs), messages_(messages) {}

  // Auto, float, double; it skips double on a device without.
  void cycle_precision();
  // Fixes the iteration limit at that many times the present one.
  void scale_iterations(double factor);
  // Fixes the limit where it is, or makes it automatic again.
  void toggle_automatic_iterations();
  // Locks the contrast as it is on screen, or lets it follow the picture again.
  void toggle_contrast_lock();
  // Recomputes some pixels of the finished picture in MPFR, and says how many agree.
  void verify(int threads);
  // Ends the first of these that is under way: a flight, a search, the drawing.
  void cancel_latest();

 private:
  Explorer& explorer_;
  LiveView& view_;
  Jobs& jobs_;
  Messages& messages_;
};

}  // namespace mandelscope::app
