#pragma once

#include <optional>

#include "app/view/explorer.hpp"
#include "ui/shell/placement.hpp"
#include "ui/widgets/complex_pad.hpp"

namespace mandelscope::ui {

// Controls for the parameters and the functions that the scene's typed formula uses.
class ParameterEditor {
 public:
  ParameterEditor(app::Explorer& explorer, const Placement& placement)
      : explorer_(explorer), placement_(placement) {}

  void draw();
  // Whether a click on the picture would set a parameter.
  bool is_picking() const { return picked_.has_value(); }

 private:
  void draw_parameter(catalogue::TypedFormula& formula, int index);
  void pick(DecimalComplex& value);

  app::Explorer& explorer_;
  const Placement& placement_;
  std::array<ComplexPad, syntax::kParameters> pads_;
  bool is_fine_ = false;
  std::optional<int> picked_;
  int last_frame_ = 0;  // in which it was drawn
};

}  // namespace mandelscope::ui
