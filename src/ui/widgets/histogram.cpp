#include "ui/widgets/histogram.hpp"

#include <fmt/format.h>

#include <array>
#include <numeric>

#include "app/wording.hpp"

#include "colour/paint/style.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

constexpr int kBars = Histogram::kBars;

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

void draw_bars(const colour::Statistics& statistics, std::span<const Rgba8> colours, ImVec2 low,
               ImVec2 high) {
  constexpr int kBinsInBar = colour::Statistics::kBins / kBars;
  std::array<float, kBars> heights{};
  for (int bar = 0; bar < kBars; ++bar) {
    const auto* first = statistics.histogram.begin() + bar * kBinsInBar;
    heights[bar] = std::sqrt(std::accumulate(first, first + kBinsInBar, 0.0F));  // keeps the tail visible
  }
  // Every bar has a foot, so that the colours form one strip.
  const float foot = em(0.3F);
  const float scale = (high.y - foot - low.y) / std::max(1.0F, std::ranges::max(heights));
  const float pitch = (high.x - low.x) / kBars;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int bar = 0; bar < kBars; ++bar) {
    const ImVec2 top(std::round(low.x + pitch * bar), high.y - foot - std::round(heights[bar] * scale));
    const float right = std::round(low.x + pitch * (bar + 1));
    list.AddRectFilled(top, {right, high.y}, IM_COL32(colours[bar].r, colours[bar].g, colours[bar].b, 255));
    list.AddRectFilled({top.x, top.y - 1}, {right, top.y}, kDimColour);  // a dark bar would not show
  }
}

// Round values at about equal distances.
void draw_ticks(const Axis& axis, float top) {
  constexpr int kTicks = 5;
  float free_from = axis.left;
  for (int tick = 0; tick < kTicks; ++tick) {
    const float part = axis.width / kTicks;
    const double from = axis.value_at(axis.left + part * (tick + 0.1F));
    const double to = axis.value_at(axis.left + part * (tick + 0.9F));
    if (!(to > from)) continue;
    explain::RoundLength step = explain::RoundLength::at_most(std::log2(2 * (std::abs(to) + std::abs(from))));
    const auto multiples = [&](double value) { return value / std::exp2(step.log2()); };
    while (std::ceil(multiples(from)) > multiples(to))
      step = explain::RoundLength::at_most(step.log2() - 0.01);
    const auto times = std::llround(std::ceil(multiples(from)));
    const std::string words = step.text(times);
    const float x = std::round(axis.x_of(static_cast<double>(times) * std::exp2(step.log2())));
    const float width = small_text_width(words);
    const float left =
        std::clamp(x - width / 2, axis.left, std::max(axis.left, axis.left + axis.width - width));
    if (left < free_from) continue;
    free_from = left + width + em(0.4F);
    ImGui::GetWindowDrawList()->AddRectFilled({x, top}, {x + 1, top + em(0.2F)}, kDimColour);
    draw_small_text({left, top + em(0.2F)}, words, kDimColour);
  }
}

// Each is a line below a flag with its value. The flags keep clear of each other.
void draw_handles(const Axis& axis, const scene::ContrastRange& range, float top, float bottom,
                  ImU32 colour) {
  const std::array words{escape_value_text(range.low), escape_value_text(range.high)};
  const std::array x{std::round(axis.x_of(range.low)), std::round(axis.x_of(range.high))};
  const std::array widths{small_text_width(words[0]) + em(0.5F), small_text_width(words[1]) + em(0.5F)};
  const float right = axis.left + axis.width;
  std::array<float, 2> lefts{};
  lefts[0] = std::max(axis.left, std::min(x[0] - widths[0] / 2, right - widths[0] - widths[1] - 2));
  lefts[1] = std::max(lefts[0] + widths[0] + 2, std::min(x[1] - widths[1] / 2, right - widths[1]));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const int end : {0, 1}) {
    list.AddRectFilled({x[end] - em(0.06F), top + em(0.5F)}, {x[end] + em(0.06F), bottom}, colour);
    list.AddRectFilled({lefts[end], top}, {lefts[end] + widths[end], top + em(0.95F)}, colour, em(0.2F));
    draw_small_text({lefts[end] + em(0.25F), top + em(0.06F)}, words[end], IM_COL32(10, 12, 18, 255));
  }
}

void drag_handles(app::Explorer& explorer, const Axis& axis, scene::ContrastRange range, bool& holds_low) {
  const ImGuiIO& io = ImGui::GetIO();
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

std::string escape_value_text(double value) {
  if (value < 1000) return fmt::format("{:.1f}", value);
  return value < 1e7 ? app::count_text(std::llround(value)) : fmt::format("{:.3g}", value);
}

// What the look's layers make of the bars' values, unlit. Grey unless its colours come from escape values.
void Histogram::colour_bars() {
  colours_.assign(kBars, {200, 210, 228});
  scene::Look look = coloured_.look;
  const auto reads_more = [](const scene::Layer& layer) {
    return (layer.source != scene::ColourSource::EscapeValue && layer.source != scene::ColourSource::Count) ||
           layer.outline > 0 || !layer.mask.empty();
  };
  if (reads_more(look.base())) return;
  std::erase_if(look.layers, reads_more);
  for (scene::Layer& layer : look.layers) layer.softens = false;

  look.lighting = {.distance_shading = 0, .slope_lighting = 0};
  look.finishing.vignette = 0;
  std::vector<scene::Sample> samples(kBars);
  std::ranges::transform(coloured_.values, samples.begin(), colour::sample_with_value);
  painter_.clear();
  painter_.add(samples, {.look = look, .contrast = coloured_.contrast});
  painter_.read(colours_, 0, 0);
}

void Histogram::draw(app::Explorer& explorer, const viewport::ViewStatus& status) {
  invisible_button("histogram", {std::max(em(1), ImGui::GetContentRegionAvail().x), em(4.2F)});
  tooltip(
      "How many pixels escape after each number of steps, in their colours. The palette runs between the two "
      "handles: drag one to set the contrast, or double-click for automatic");
  if (!status.statistics || status.statistics->escaped == 0) return;
  const colour::Statistics& statistics = *status.statistics;
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high(ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y - em(1));
  const Axis axis{statistics.min, std::max(1e-9, std::log2(1 + statistics.max - statistics.min)), low.x,
                  high.x - low.x};
  const scene::Look& look = explorer.scene().look;
  const bool is_locked = look.contrast == scene::ContrastMode::Locked;

  Colouring wanted{look, status.contrast};
  if (is_locked) wanted.contrast.range = look.range;
  for (int bar = 0; bar < kBars; ++bar)
    wanted.values.push_back(axis.value_at(low.x + axis.width * (bar + 0.5F) / kBars));
  if (wanted != coloured_) {
    coloured_ = std::move(wanted);
    colour_bars();
  }

  draw_bars(statistics, colours_, {low.x, low.y + em(1.1F)}, high);
  draw_ticks(axis, high.y);
  if (look.contrast == scene::ContrastMode::Off) return;
  draw_handles(axis, coloured_.contrast.range, low.y, high.y, is_locked ? kWarningColour : kAccentColour);
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  drag_handles(explorer, axis, coloured_.contrast.range, holds_low_);
}

}  // namespace mandelscope::ui
