#include "ui/widgets/histogram.hpp"

#include <array>
#include <numeric>

#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// Between escape values and x on screen, on the histogram's own logarithmic scale.
struct Axis {
  double least;
  double span;  // log2(1 + greatest - least)
  float left;
  float width;

  float x_of(double value) const {
    return left +
           width * static_cast<float>(std::min(std::log2(1 + std::max(0.0, value - least)) / span, 1.0));
  }
  double value_at(float x) const {
    return least + std::exp2(span * std::clamp((x - left) / width, 0.0F, 1.0F)) - 1;
  }
};

void draw_bars(const colour::Statistics& statistics, ImVec2 low, ImVec2 high, float lit_from, float lit_to) {
  constexpr int kBars = 64;
  constexpr int kBinsInBar = colour::Statistics::kBins / kBars;
  std::array<float, kBars> heights{};
  for (int bar = 0; bar < kBars; ++bar) {
    const auto* first = statistics.histogram.begin() + bar * kBinsInBar;
    heights[bar] = std::sqrt(std::accumulate(first, first + kBinsInBar, 0.0F));  // keeps the tail visible
  }
  const float scale = (high.y - low.y) / std::max(1.0F, std::ranges::max(heights));
  const float pitch = (high.x - low.x) / kBars;
  for (int bar = 0; bar < kBars; ++bar) {
    const float x = low.x + pitch * bar;
    const bool lit = x + pitch >= lit_from && x <= lit_to;
    ImGui::GetWindowDrawList()->AddRectFilled(
        {std::round(x), high.y - std::ceil(heights[bar] * scale)}, {std::round(x + pitch) - 1, high.y},
        lit ? IM_COL32(200, 210, 228, 200) : IM_COL32(200, 210, 228, 70));
  }
}

void draw_handle(float x, ImVec2 low, ImVec2 high, ImU32 colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddLine({x, low.y}, {x, high.y}, colour, em(0.1F));
  list.AddCircleFilled({x, low.y + em(0.15F)}, em(0.28F), colour);
}

void drag_handles(app::Explorer& explorer, const Axis& axis, scene::ContrastRange range) {
  const ImGuiIO& io = ImGui::GetIO();
  bool& holds_low = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("holds low"));
  if (ImGui::IsItemActivated())
    holds_low = io.MousePos.x < (axis.x_of(range.low) + axis.x_of(range.high)) / 2;
  scene::Scene scene = explorer.scene();
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    scene.look.contrast = scene::ContrastMode::Automatic;
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    constexpr double kNarrowest = 0.01;
    const double value = axis.value_at(io.MousePos.x);
    if (holds_low) range.low = std::min(value, range.high - kNarrowest);
    if (!holds_low) range.high = std::max(value, range.low + kNarrowest);
    scene.look.contrast = scene::ContrastMode::Locked;
    scene.look.range = range;
  }
  explorer.adjust(scene);
}

}  // namespace

void draw_histogram(app::Explorer& explorer, const viewport::ViewStatus& status, float height) {
  invisible_button("histogram", {std::max(em(1), ImGui::GetContentRegionAvail().x), height});

  if (!status.statistics || status.statistics->escaped == 0) return;
  const colour::Statistics& statistics = *status.statistics;
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const scene::ContrastMode mode = explorer.scene().look.contrast;
  if (mode == scene::ContrastMode::Off) return draw_bars(statistics, low, high, low.x, high.x);

  const Axis axis{statistics.min, std::max(1e-9, std::log2(1 + statistics.max - statistics.min)), low.x,
                  high.x - low.x};
  const scene::ContrastRange range =
      mode == scene::ContrastMode::Locked ? explorer.scene().look.range : status.contrast.range;
  draw_bars(statistics, low, high, axis.x_of(range.low), axis.x_of(range.high));
  for (const double value : {range.low, range.high}) {
    draw_handle(axis.x_of(value), low, high,
                mode == scene::ContrastMode::Locked ? kWarningColour : kAccentColour);
  }
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  drag_handles(explorer, axis, range);
  tooltip("Escape values. Drag a handle to set the contrast and lock it; double-click for automatic.");
}

}  // namespace mandelscope::ui
