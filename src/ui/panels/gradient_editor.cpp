#include "ui/panels/gradient_editor.hpp"

#include <algorithm>
#include <cmath>

#include "colour/palettes/opacity.hpp"
#include "colour/palettes/palette_tools.hpp"
#include "colour/palettes/palettes.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

std::optional<std::size_t> GradientEditor::draw(scene::Palette& palette) {
  const std::vector<scene::ColourStop> before = colour::stops_of(palette);
  std::vector<scene::ColourStop> stops = before;
  selected_ = std::min(selected_, stops.size() - 1);
  draw_bar(palette, stops);
  colour_field("Marker", stops[selected_].colour);
  tooltip("The colour of the chosen marker. Click the square to change it");
  slider("Its position", stops[selected_].position, 0, 1, "%.3f");
  tooltip("Where the chosen marker lies along the gradient");
  slider("Its opacity", stops[selected_].opacity, 0, 1, "%.2f");
  tooltip("At 0 the layers below show through at the chosen marker");
  sort_keeping_selection(stops);
  field_label("");
  const bool picks = button("Eyedropper");
  tooltip("Then click the picture, to give the chosen marker the colour there");
  draw_tools(stops);
  if (stops != before) palette = {scene::Palette::kEditedName, std::move(stops)};
  return picks ? std::optional(selected_) : std::nullopt;
}

void GradientEditor::draw_bar(const scene::Palette& palette, std::vector<scene::ColourStop>& stops) {
  const float radius = em(0.4F);
  invisible_button("gradient", {std::max(em(2), ImGui::GetContentRegionAvail().x), em(2.4F)});
  const ImVec2 low(ImGui::GetItemRectMin().x + radius, ImGui::GetItemRectMin().y);
  const ImVec2 high(ImGui::GetItemRectMax().x - radius, ImGui::GetItemRectMax().y - radius);
  const auto x_of = [&](const scene::ColourStop& stop) {
    return low.x + static_cast<float>(stop.position) * (high.x - low.x);
  };
  const float mouse = ImGui::GetIO().MousePos.x;
  const double position = std::clamp((mouse - low.x) / (high.x - low.x), 0.0F, 0.999F);

  if (ImGui::IsItemActivated()) {
    const auto nearest = std::ranges::min_element(
        stops, {}, [&](const scene::ColourStop& stop) { return std::abs(x_of(stop) - mouse); });
    selected_ = nearest - stops.begin();
    if (std::abs(x_of(*nearest) - mouse) > radius) {
      selected_ = stops.size();
      stops.push_back(
          {position, colour::colour_at(palette, position), colour::opacity_at(palette, position)});
    }
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    stops[selected_].position = position;
  }
  sort_keeping_selection(stops);
  tooltip("Click to add a colour marker, or drag one to move it");

  draw_gradient(palette, low, high);
  const auto draw_marker = [&](const scene::ColourStop& stop, ImU32 ring) {
    ImGui::GetWindowDrawList()->AddCircleFilled({x_of(stop), high.y}, radius, ring);
    ImGui::GetWindowDrawList()->AddCircleFilled({x_of(stop), high.y}, radius * 0.72F,
                                                IM_COL32(stop.colour.r, stop.colour.g, stop.colour.b, 255));
  };
  // Imported palettes can have thousands of stops, whose markers would only hide each other.
  constexpr std::size_t kMostMarkers = 64;
  for (std::size_t i = 0; i < stops.size(); i += 1 + stops.size() / kMostMarkers)
    draw_marker(stops[i], kDimColour);
  draw_marker(stops[selected_], IM_COL32_WHITE);
}

void GradientEditor::draw_tools(std::vector<scene::ColourStop>& stops) {
  constexpr std::size_t kEasilyEdited = 16;  // stops whose markers have room on the bar
  if (button("Remove", stops.size() > 2)) stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(selected_));
  tooltip("Removes the chosen marker");
  ImGui::SameLine();
  if (button("Reverse")) {
    for (scene::ColourStop& stop : stops) stop.position = std::fmod(1 - stop.position, 1.0);
    std::ranges::stable_sort(stops, {}, &scene::ColourStop::position);
  }
  tooltip("Runs the colours the other way");
  ImGui::SameLine();
  if (button("Space out")) {
    for (std::size_t i = 0; i < stops.size(); ++i) stops[i].position = static_cast<double>(i) / stops.size();
  }
  tooltip("Spaces the markers evenly");
  // In a wide font, it goes on the next line.
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x <
      ImGui::CalcTextSize("Simplify").x + 2 * ImGui::GetStyle().FramePadding.x)
    ImGui::NewLine();
  if (button("Simplify", stops.size() > kEasilyEdited && colour::is_opaque({.stops = stops})))
    stops = colour::thinned_stops({.stops = stops},
                                  std::clamp(stops.size() / 2, kEasilyEdited, 2 * kEasilyEdited));
  tooltip("Keeps only the markers that shape an opaque gradient, so that an imported one can be edited");
}

void GradientEditor::sort_keeping_selection(std::vector<scene::ColourStop>& stops) {
  if (std::ranges::is_sorted(stops, {}, &scene::ColourStop::position)) return;
  const scene::ColourStop selected = stops[selected_];
  std::ranges::stable_sort(stops, {}, &scene::ColourStop::position);
  selected_ = std::ranges::find(stops, selected) - stops.begin();
}

}  // namespace mandelscope::ui
