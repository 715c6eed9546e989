#pragma once

#include <vector>

#include "app/view/explorer.hpp"
#include "colour/paint/host_painter.hpp"
#include "viewport/request.hpp"

namespace mandelscope::ui {

// The picture's escape values in their colours, with the ends of the contrast range as handles. Dragging one
// locks the contrast, and a double click frees it.
class Histogram {
 public:
  static constexpr int kBars = 64;

  void draw(app::Explorer& explorer, const viewport::ViewStatus& status);

 private:
  struct Colouring {
    scene::Look look;
    scene::Contrast contrast;
    std::vector<double> values;

    bool operator==(const Colouring&) const = default;
  };

  void colour_bars();

  ThreadPool pool_{1};
  colour::HostPainter painter_{{kBars, 1}, pool_};  // it keeps the palettes sampled
  Colouring coloured_;
  std::vector<Rgba8> colours_;  // of those values
  bool holds_low_ = false;
};

// An escape value with the digits that are worth showing.
std::string escape_value_text(double value);

}  // namespace mandelscope::ui
