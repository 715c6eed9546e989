#include "ui/widgets/side_bar.hpp"

#include <algorithm>
#include <utility>

#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

namespace {

// Dragging the bar's left edge sets its width.
void draw_edge(app::Settings& settings) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 middle(screen.x - SideBar::width(settings) + em(0.1F), screen.y / 2);
  const ImVec2 size(em(0.7F), std::max(screen.y, 1.0F));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  begin_hot_spot("side bar's edge", middle, size);
  ImGui::PopStyleVar();
  invisible_button("Side bar's width", size);
  const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (is_lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    settings.side_bar_ems =
        std::clamp<double>((screen.x - ImGui::GetIO().MousePos.x) / em(1), app::Settings::kNarrowestSideBar,
                           app::Settings::kWidestSideBar);
  }
  ImGui::GetWindowDrawList()->AddRectFilled(
      {middle.x + em(0.05F), middle.y - em(1.2F)}, {middle.x + em(0.25F), middle.y + em(1.2F)},
      is_lit ? kAccentColour : ImGui::GetColorU32(ImGuiCol_ButtonActive), em(0.1F));
  tooltip("Drag to widen the side bar");
  keep_in_front();
  ImGui::End();
}

}  // namespace

float SideBar::width(const app::Settings& settings) {
  constexpr float kLeastPictureEms = 34;  // it widens only into room that the corner panels can spare
  const float screen = ImGui::GetIO().DisplaySize.x;
  const float widest = std::max(em(app::Settings::kNarrowestSideBar), screen - em(kLeastPictureEms));
  return std::min({em(static_cast<float>(settings.side_bar_ems)), widest, screen});
}

bool SideBar::keep_one_open(app::Settings& settings, std::span<const SidePanel> panels) {
  const SidePanel* const before = std::exchange(open_, nullptr);
  for (const SidePanel& panel : panels) {
    if (settings.*panel.is_open && (!open_ || open_ == before)) open_ = &panel;
  }
  for (const SidePanel& panel : panels) settings.*panel.is_open = &panel == open_;
  return open_ != nullptr;
}

void SideBar::draw(app::Settings& settings, std::span<const SidePanel> panels) const {
  if (!open_) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x - width(settings), 0});
  ImGui::SetNextWindowSize({width(settings), screen.y});
  ImGui::SetNextWindowBgAlpha(1);  // the picture does not reach its far edge
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("side bar", nullptr,
               kPanelFlags | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
  report_panel("side bar");
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), ImGui::GetStyle().FramePadding.y});
  for (const SidePanel& panel : panels) {
    if (chip(panel.title, &panel == open_)) settings.*panel.is_open = true;
    tooltip(panel.hint);
    ImGui::SameLine(0, 0);
  }
  ImGui::PopStyleVar();
  if (close_button()) settings.*open_->is_open = false;
  ImGui::Separator();
  ImGui::BeginChild(open_->title, {0, 0}, false, ImGuiWindowFlags_NoNav);
  open_->draw();
  ImGui::EndChild();
  ImGui::End();
  draw_edge(settings);
}

}  // namespace mandelscope::ui
