#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/view/second_view.hpp"

namespace mandelscope::app {

// Float against double. The window's own viewport draws in floats, and a second one the same view in doubles:
// on the CPU, if the device has no real ones.
class Comparison {
 public:
  explicit Comparison(std::function<void()> wake) : view_(std::move(wake)) {}

  bool is_on() const { return is_on_; }
  void switch_to(bool is_on) { is_on_ = is_on; }

  // What the window's own viewport is to draw instead.
  viewport::DrawRequest float_side(viewport::DrawRequest request) const;
  // Once a frame, after `main` was updated with that request.
  void update(const LiveView& main, viewport::DrawRequest request, const scene::View& shown,
              Messages& messages);

  // Null while nothing is compared.
  const LiveView* double_side() const { return is_on_ && view_ ? &*view_ : nullptr; }
  bool is_busy() const { return is_on_ && (!view_ || view_->is_busy() || waiting_); }

  // "Float: 12 ms" and "Double, on the CPU: 80 ms".
  std::string float_label(const LiveView& main) const;
  std::string double_label(const LiveView& main) const;

  double divider = 0.5;  // as a share of the picture's width

 private:
  bool is_on_ = false;
  SecondView view_;
  std::optional<viewport::DrawRequest> asked_;
  bool is_interrupted_ = false;  // in its work on that request
  scene::View last_view_;
  std::optional<Stopwatch> waiting_;  // since the double side fell behind
};

enum class DigitNeed { FloatSuffices, NeedsDouble, BeyondDouble };

DigitNeed digits_needed(const scene::View& view, Size size);

// One sentence on why the two sides differ in that view, or do not.
std::string comparison_text(const scene::View& view, Size size);

// A place of the Mandelbrot set where floats have just run out.
scene::View view_where_floats_fail();

}  // namespace mandelscope::app
