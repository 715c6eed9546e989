#include "ui/widgets/side_bar.hpp"

#include <algorithm>
#include <utility>

#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

float SideBar::width() {
  return std::min(em(22), ImGui::GetIO().DisplaySize.x);
}

void SideBar::begin(const char* name, int window_flags) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x - width(), 0});
  ImGui::SetNextWindowSize({width(), screen.y});
  ImGui::SetNextWindowBgAlpha(1);  // the picture does not reach its far edge
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin(name, nullptr, window_flags | kPanelFlags);
  ImGui::PopStyleVar();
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
  begin("side bar", ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
  for (const SidePanel& panel : panels) {
    if (chip(panel.title, &panel == open_)) settings.*panel.is_open = true;
    ImGui::SameLine(0, em(0.15F));
  }
  if (close_button()) settings.*open_->is_open = false;
  ImGui::Separator();
  ImGui::BeginChild(open_->title, {0, 0}, false, ImGuiWindowFlags_NoNav);
  open_->draw();
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace mandelscope::ui
