#include "ui/widgets/complex_pad.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/decimal_arithmetic.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// A reach follows its value, but not during a drag.
void fit_reach(double& reach, double value, double least) {
  constexpr double kWidest = 1e300;
  constexpr double kNearEnd = 0.95;  // of the reach: it grows before the handle is stuck
  constexpr double kMostSlack = 16;  // it shrinks when small moves would be too coarse
  constexpr double kHeadroom = 1.5;
  const double size = std::abs(value);
  const bool is_ill_fitting = size > kNearEnd * reach || reach > kMostSlack * std::max(size, 1.0);
  if (reach == 0 || (is_ill_fitting && !ImGui::IsMouseDown(ImGuiMouseButton_Left)))
    reach = std::clamp(std::exp2(std::ceil(std::log2(kHeadroom * size))), least, kWidest);
}

}  // namespace

void ComplexPad::draw(DecimalComplex& value, bool is_fine, double log2_fine_step) {
  draw_sliders(value);
  draw_plane(value, is_fine, log2_fine_step);
}

void ComplexPad::draw_sliders(DecimalComplex& value) {
  const auto draw_part = [](const char* label, Decimal& part, double& reach) {
    double number = part.to_double();
    fit_reach(reach, number, 2);
    // A part that has not moved keeps all its digits.
    if (open_slider(label, number, -reach, reach, "%.6g") && std::isfinite(number * number))
      part = Decimal::from_double(number);
    tooltip("Drag to change this part, or double-click to type any value");
  };
  draw_part("Real", value.re, reaches_[0]);
  draw_part("Imaginary", value.im, reaches_[1]);
}

void ComplexPad::draw_plane(DecimalComplex& value, bool is_fine, double log2_fine_step) {
  constexpr double kFineDivisor = 100;
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, em(4)), em(8));
  const ImVec2 high(low.x + size.x, low.y + size.y);
  const ImVec2 zero(std::round(low.x + size.x / 2), std::round(low.y + size.y / 2));
  fit_reach(reaches_[2],
            std::max(std::abs(value.re.to_double()) * size.y / size.x, std::abs(value.im.to_double())), 1);
  const double step = 2 * reaches_[2] / size.y;
  invisible_button("Plane", size);
  tooltip("Drag the number in the complex plane. The circle has radius 1. Hold Shift for fine moves");

  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && (is_fine || io.KeyShift)) {
    const double log2_step = std::min(std::log2(step / kFineDivisor), log2_fine_step);
    const WideComplex offset(io.MouseDelta.x, -io.MouseDelta.y);
    if (!ImGui::IsItemActivated() && !offset.is_zero())
      value = moved(value, offset * WideComplex::from_log2(log2_step), log2_step - 4);
  } else if (ImGui::IsItemActive()) {
    const WideComplex pointed((std::clamp(io.MousePos.x, low.x, high.x) - zero.x) * step,
                              (zero.y - std::clamp(io.MousePos.y, low.y, high.y)) * step);
    value = moved({}, pointed, std::log2(step));
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 faint = ImGui::GetColorU32(ImGuiCol_ButtonActive);
  list.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), ImGui::GetStyle().FrameRounding);
  list.PushClipRect(low, high, true);
  list.AddLine({low.x, zero.y}, {high.x, zero.y}, faint);
  list.AddLine({zero.x, low.y}, {zero.x, high.y}, faint);
  list.AddCircle(zero, static_cast<float>(1 / step), faint);
  const auto pixels = [&](const Decimal& part, float most) {
    return static_cast<float>(std::clamp<double>(part.to_double() / step, -most, most));
  };
  list.AddCircleFilled({zero.x + pixels(value.re, size.x / 2), zero.y - pixels(value.im, size.y / 2)},
                       em(0.3F), kAccentColour);
  list.PopClipRect();
}

}  // namespace mandelscope::ui
