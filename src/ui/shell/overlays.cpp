#include "ui/shell/overlays.hpp"

#include <glm/common.hpp>

#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// Visits marks, and draws each under the panels.
struct ScreenBrush {
  void operator()(const explain::Stroke& stroke) const {
    list.PathLineTo(on_screen(placement, stroke.from));
    list.PathLineTo(on_screen(placement, stroke.to));
    list.PathStroke(packed(stroke.colour), 0, length(stroke.width));
  }
  void operator()(const explain::Plate& plate) const {
    if (2 * plate.rounding >= plate.box.extent().x - 1e-6)
      return list.AddCircleFilled(on_screen(placement, plate.box.middle()), length(plate.rounding),
                                  packed(plate.colour));
    list.AddRectFilled(on_screen(placement, plate.box.low), on_screen(placement, plate.box.high),
                       packed(plate.colour), length(plate.rounding));
  }
  void operator()(const explain::Text& words) const {
    // The size of a font's own letters keeps them sharp.
    const bool is_small = length(words.height) < em((1 + kSmallTextEms) / 2);
    const float own = em(is_small ? kSmallTextEms : 1);
    const float height = std::abs(length(words.height) - own) < 0.5F ? own : length(words.height);
    list.AddText(font_of(is_small ? Face::Small : Face::Text), height, on_screen(placement, words.corner),
                 packed(words.colour), words.words.c_str());
  }
  void operator()(const explain::MapInset& mark) const {
    map.draw(list, mark.scene, on_screen(placement, mark.box.low), on_screen(placement, mark.box.high));
  }

  static ImU32 packed(Rgba8 colour) { return IM_COL32(colour.r, colour.g, colour.b, colour.a); }
  float length(double pixels) const {
    return static_cast<float>(pixels * placement.scale) / ImGui::GetIO().DisplayFramebufferScale.x;
  }

  const Placement& placement;
  MapTexture& map;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
};

double em_in_pixels() {
  return em(1) * ImGui::GetIO().DisplayFramebufferScale.x;
}

}  // namespace

ImVec2 on_screen(const Placement& placement, glm::dvec2 position) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  const glm::dvec2 pixel = placement.to_window(position);
  return {static_cast<float>(pixel.x / scale.x), static_cast<float>(pixel.y / scale.y)};
}

glm::dvec2 on_picture(const Placement& placement, ImVec2 place) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  return placement.to_picture({place.x * scale.x, place.y * scale.y});
}

void draw_markers(const app::Explorer& explorer, const Placement& placement,
                  std::optional<glm::dvec2> cursor) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto ring = [&](glm::dvec2 position, float radius, ImU32 colour) {
    list.AddCircle(on_screen(placement, position), radius, kShadowColour, 0, em(0.28F));
    list.AddCircle(on_screen(placement, position), radius, colour, 0, em(0.12F));
  };
  if (explorer.locks_zoom()) ring(scene::centre_of(explorer.size()), em(0.25F), kTextColour);
  const std::optional<glm::dvec2> handle = explorer.julia_handle();
  if (!handle) return;
  const bool is_hovered = cursor && explorer.is_on_julia_handle(*cursor);
  ring(*handle, em(0.45F), is_hovered ? kAccentColour : kTextColour);
  if (is_hovered && !ImGui::IsAnyMouseDown()) ImGui::SetTooltip("Drag to change the Julia set's constant");
}

void draw_zoom_box(const Placement& placement, glm::dvec2 corner, glm::dvec2 opposite) {
  const ImVec2 low = on_screen(placement, glm::min(corner, opposite));
  const ImVec2 high = on_screen(placement, glm::max(corner, opposite));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled(low, high, IM_COL32(255, 255, 255, 24));
  list.AddRect(low, high, kShadowColour, 0, 0, em(0.25F));
  list.AddRect(low, high, kTextColour, 0, 0, em(0.1F));
}

explain::Sheet Explanations::sheet_for(const explain::Box& area, double em) const {
  return {explorer_.scene().fractal, explorer_.shown_view(), explorer_.size(), area, em};
}

std::vector<explain::Mark> Explanations::marks_on(const explain::Sheet& sheet, bool with_cursor) const {
  const explain::Overlays overlays = explainer_.overlays();
  const explain::Findings findings = explainer_.findings(with_cursor);
  std::vector<explain::Mark> marks;
  if (comparison_.is_on()) {
    marks = explain::divider_marks(comparison_.divider * sheet.size.width, comparison_.float_label(view_),
                                   comparison_.double_label(view_), sheet);
  }
  if (!overlays.is_empty() || findings.orbit != nullptr)
    std::ranges::move(explain::marks_for(overlays, findings, sheet), std::back_inserter(marks));
  return marks;
}

void Explanations::draw_marks(std::span<const explain::Mark> marks) {
  const ScreenBrush brush{placement_, map_};
  for (const explain::Mark& mark : marks) std::visit(brush, mark);
}

void Explanations::draw(float room, std::optional<glm::dvec2> cursor) {
  const explain::Box area{on_picture(placement_, {0, 0}),
                          on_picture(placement_, {std::max(room, 1.0F), ImGui::GetIO().DisplaySize.y})};
  explain::Sheet sheet = sheet_for(area, em_in_pixels());
  for (const WidgetReports::Panel& panel : widget_reports().panels)
    sheet.hidden.push_back({on_picture(placement_, panel.low), on_picture(placement_, panel.high)});
  is_on_divider_ = false;
  if (comparison_.is_on()) drag_divider(area);

  const std::vector<explain::Mark> marks = marks_on(sheet, true);
  draw_marks(marks);
  if (const explain::PointOrbit* orbit = explainer_.hovered();
      cursor && orbit != nullptr && explainer_.follows_cursor()) {
    for (const explain::Mark& mark : marks) {
      if (const auto* map = std::get_if<explain::MapInset>(&mark)) sheet.hidden.push_back(map->box);
    }
    draw_marks(explain::read_out_marks(*orbit, *cursor, sheet));
  }
}

void Explanations::drag_divider(const explain::Box& area) {
  const double width = explorer_.size().width;
  const ImVec2 size(em(1.5F), std::max(ImGui::GetIO().DisplaySize.y, 1.0F));
  const ImVec2 middle(on_screen(placement_, {comparison_.divider * width, 0}).x, size.y / 2);
  // Behind the panels that it passes.
  begin_hot_spot("divider", middle, size, ImGuiWindowFlags_NoBringToFrontOnFocus);
  invisible_button("Divider", size);
  tooltip("Float is on the left and double on the right. Drag to move the divider");
  is_on_divider_ = ImGui::IsItemHovered();
  if (is_on_divider_ || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  double x = comparison_.divider * width;
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1))
    x = on_picture(placement_, ImGui::GetIO().MousePos).x;
  const double margin = std::min(em_in_pixels(), area.extent().x / 2);
  comparison_.divider = std::round(std::clamp(x, area.low.x + margin, area.high.x - margin)) / width;
  ImGui::End();
}

void Explanations::draw_framed(glm::dvec2 extent) {
  constexpr double kLeastEm = 4;  // pixels; a sliver of a frame would have grid lines without end
  const glm::dvec2 middle = scene::centre_of(explorer_.size());
  draw_marks(marks_on(
      sheet_for({middle - extent / 2.0, middle + extent / 2.0}, std::max(kLeastEm, explain::em_for(extent))),
      false));
}

std::vector<explain::Mark> Explanations::screenshot_marks() const {
  return marks_on(sheet_for({{0, 0}, 2.0 * scene::centre_of(explorer_.size())}, em_in_pixels()), false);
}

}  // namespace mandelscope::ui
