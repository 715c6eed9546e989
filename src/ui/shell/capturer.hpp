#pragma once

#include "app/exports.hpp"
#include "app/view/comparison.hpp"
#include "ui/shell/compositor.hpp"

namespace mandelscope::ui {

// Takes the picture on screen, for a screenshot or a bookmark.
class Capturer {
 public:
  Capturer(app::Explorer& explorer, const app::LiveView& view, const app::Comparison& comparison,
           app::Messages& messages, Compositor& compositor, const gl::Api& api)
      : explorer_(explorer),
        view_(view),
        comparison_(comparison),
        messages_(messages),
        compositor_(compositor),
        api_(api) {}

  // Finishes any easing, and hands over the picture on screen in this frame. If that is still another
  // scene's, it waits the moment that a first preview takes.
  void capture(std::function<void(app::Capture)> receive);

  // Gives the overlays on screen.
  std::function<std::vector<explain::Mark>()> marks;
  // Whether later input has to wait for that.
  bool holds_input() const;
  // Once a frame, after the application's update.
  void deliver_capture();

 private:
  app::Explorer& explorer_;
  const app::LiveView& view_;
  const app::Comparison& comparison_;
  app::Messages& messages_;
  Compositor& compositor_;
  const gl::Api& api_;
  std::function<void(app::Capture)> receive_;
  Stopwatch since_request_;
};

}  // namespace mandelscope::ui
