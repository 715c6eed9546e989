#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/read_double.hpp"
#include "base/text.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// Between values and shares of a slider's width.
struct SliderScale {
  SliderScale(double least, double most, bool is_logarithmic) : low(least), range(most - least) {
    constexpr double kRatioFromZero =
        1000;  // a logarithmic scale that starts at zero is straight below this part
    if (is_logarithmic) knee = low > 0 ? low : range / kRatioFromZero;
  }

  double share_of(double value) const {
    return knee > 0 ? std::log1p(std::max((value - low) / knee, -0.999)) / std::log1p(range / knee)
                    : (value - low) / range;
  }
  double value_at(double share) const {
    if (share == 1) return low + range;
    return low + (knee > 0 ? knee * std::expm1(share * std::log1p(range / knee)) : share * range);
  }

  double low;
  double range;
  double knee = 0;
};

// Rounds to the digits that a format such as "%.2f" or "%.4g" shows.
double rounded_as_shown(double value, std::string_view format) {
  const std::size_t start = format.find("%.");
  if (start == std::string_view::npos || start + 3 >= format.size() || !is_digit(format[start + 2]))
    return value;
  const int digits = format[start + 2] - '0';
  const std::string shown = format[start + 3] == 'g' ? fmt::format("{:.{}g}", value, digits)
                                                     : fmt::format("{:.{}f}", value, digits);
  read_double(shown.data(), shown.data() + shown.size(), value);
  return value + 0.0;
}

// A tenth with Shift, or with the cursor well above or below the slider.
bool is_dragged_finely() {
  const ImGuiIO& io = ImGui::GetIO();
  return io.KeyShift || std::abs(io.MousePos.y - middle_of_item().y) > em(3);
}

// Moves the value by as much as the cursor has moved since the press.
bool follow_drag(double& value, const SliderScale& scale, const char* format) {
  constexpr double kFineGain = 0.1;
  constexpr float kLeastPixels = 2;  // a hand's tremor is no drag
  // Unrounded, so that small moves add up.
  double& share = widget_reports().dragged_share;
  if (ImGui::IsItemActivated()) share = scale.share_of(value);
  const ImGuiIO& io = ImGui::GetIO();
  if (!ImGui::IsItemActive() || ImGui::IsItemActivated() || io.WantTextInput ||
      !ImGui::IsMouseDragging(ImGuiMouseButton_Left, kLeastPixels))
    return false;
  const bool is_fine = is_dragged_finely();
  if (!is_fine) {
    ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y - em(0.2F)},
                            ImGuiCond_Always, {1, 1});
    ImGui::SetTooltip("Finer: hold Shift, or move above or below");
  }
  if (io.MouseDelta.x == 0) return false;
  const double moved = io.MouseDelta.x / ImGui::GetItemRectSize().x * (is_fine ? kFineGain : 1);
  share = std::clamp(share + moved, std::min(share, 0.0), std::max(share, 1.0));
  const double before = std::exchange(value, rounded_as_shown(scale.value_at(share), format));
  return value != before;
}

}  // namespace

bool slider(const char* label, double& value, double low, double high, const char* format,
            ImGuiSliderFlags flags) {
  return open_slider(label, value, low, high, format, flags | ImGuiSliderFlags_AlwaysClamp);
}

bool open_slider(const char* label, double& value, double low, double high, const char* format,
                 ImGuiSliderFlags flags) {
  field_label(label);
  const SliderScale scale(low, high, (flags & ImGuiSliderFlags_Logarithmic) != 0);
  // Dear ImGui's field shows the number and takes a typed one. At this speed it drags nothing itself.
  double typed = value;
  const ImGuiSliderFlags clamping = flags & ImGuiSliderFlags_AlwaysClamp;
  const bool is_typed =
      ImGui::DragScalar(fmt::format("##{}", label).c_str(), ImGuiDataType_Double, &typed, FLT_MIN, &low,
                        &high, format, clamping | ImGuiSliderFlags_NoRoundToFormat) &&
      !(ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) && std::isfinite(typed);
  if (is_typed) value = typed;
  const bool changed = follow_drag(value, scale, format) || is_typed;
  if (changed && clamping != 0) value = std::clamp(value, low, high);
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

  const float left = ImGui::GetItemRectMin().x + em(0.2F);
  const float right = ImGui::GetItemRectMax().x - em(0.2F);
  const ImVec2 knob(std::lerp(left, right, static_cast<float>(std::clamp(scale.share_of(value), 0.0, 1.0))),
                    ImGui::GetItemRectMax().y - em(0.06F));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddLine({left, knob.y}, knob, kAccentColour, em(0.12F));
  list.AddCircleFilled(knob, em(0.22F), kAccentColour);
  control(label, changed);
  widget_reports().how_to_use = "Drag sideways, or double-click to type";
  return changed;
}

}  // namespace mandelscope::ui
