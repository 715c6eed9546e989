#pragma once

#include "viewport/eased_contrast.hpp"
#include "viewport/mailbox.hpp"
#include "viewport/surface.hpp"

namespace mandelscope {

// Colours surfaces and sends their pictures to the window.
class Presenter {
 public:
  explicit Presenter(Mailbox& mailbox) : mailbox_(mailbox) {}

  void set_look(const Look& look) { look_ = look; }
  void forget_contrast() { contrast_.forget(); }

  // Moves the contrast towards the surface's own, and shows it.
  void show(Surface& surface);
  void show_backdrop(Surface& surface);
  // Shows a finished surface again and again, until the contrast has arrived. Throws Cancelled.
  void settle(Surface& surface);
  // Averages one more grid into the surface's canvas.
  void accumulate(Surface& surface, SampleGrid& grid);
  void show_accumulated(Surface& surface, int samples);

  // Whether enough work has been done since the last picture to be worth the time that another takes.
  bool is_due() const;
  // What the last picture took to colour and send.
  double show_seconds() const { return show_seconds_; }
  // Waits out the rest of a frame. Throws Cancelled.
  void await_frame();

 private:
  void repaint(Surface& surface);

  Mailbox& mailbox_;
  Look look_;
  EasedContrast contrast_;
  std::shared_ptr<const Statistics> statistics_;
  Stopwatch animation_clock_;
  Stopwatch since_shown_;
  double show_seconds_ = 0;
};

}  // namespace mandelscope
