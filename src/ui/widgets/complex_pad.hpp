#pragma once

#include <array>

#include "numeric/decimal.hpp"

namespace mandelscope::ui {

// Controls for a complex number: a slider for each part, and a piece of the plane to drag it in.
class ComplexPad {
 public:
  // A fine drag moves the number by no more than 2^log2_fine_step for each pixel, and keeps all its digits.
  void draw(DecimalComplex& value, bool is_fine, double log2_fine_step);

 private:
  void draw_sliders(DecimalComplex& value);
  void draw_plane(DecimalComplex& value, bool is_fine, double log2_fine_step);

  // How far from zero each slider goes, and the plane upwards.
  std::array<double, 3> reaches_{};
};

}  // namespace mandelscope::ui
