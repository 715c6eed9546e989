#pragma once

#include <optional>

#include "viewport/presenter.hpp"
#include "viewport/task_source.hpp"

namespace mandelscope::viewport {

// A small picture of the view's surroundings, for what zooming out and panning uncover.
class Backdrop {
 public:
  Backdrop(render::Backend& backend, TaskSource& tasks, Presenter& presenter, Mailbox& mailbox)
      : backend_(backend), tasks_(tasks), presenter_(presenter), mailbox_(mailbox) {}

  // In motion: draws a rough backdrop if the view has left the last one. Both throw Cancelled.
  void keep_up(const DrawRequest& request, int divisor, double patience);
  // At rest there is time for a finer one, centred on the view and in its colours.
  void perfect(const DrawRequest& request);

 private:
  bool covers(const DrawRequest& request, double widening) const;
  void draw(const DrawRequest& request, int divisor, double patience);

  render::Backend& backend_;
  TaskSource& tasks_;
  Presenter& presenter_;
  Mailbox& mailbox_;
  std::optional<Surface> surface_;
};

}  // namespace mandelscope::viewport
