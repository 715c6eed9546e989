#pragma once

#include "app/jobs.hpp"
#include "app/view/explorer.hpp"
#include "app/view/live_view.hpp"

namespace mandelscope::app {

// Undoes the stretch that folded formulas have at depth. Jobs do the arithmetic.
class Unskewer {
 public:
  Unskewer(Explorer& explorer, const LiveView& view, Jobs& jobs)
      : explorer_(explorer), view_(view), jobs_(jobs) {}

  // One step to undo.
  void unskew();
  // Once a frame, to keep the view unskewed as its zoom changes. The picture holds still at `anchor`.
  void follow(glm::dvec2 anchor);

 private:
  using Receiver = std::function<void(const glm::dmat2&)>;
  void start(Job::Kind kind, Receiver receive);

  Explorer& explorer_;
  const LiveView& view_;
  Jobs& jobs_;
  std::optional<double> measured_octave_;
};

}  // namespace mandelscope::app
