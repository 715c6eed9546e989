#include "ui/dialogs/dialog.hpp"

#include <algorithm>
#include <utility>

#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

namespace {

constexpr float kFramingDialogEms = 22;

// Darkens all that lies around the present window.
void dim_surroundings() {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 low = ImGui::GetWindowPos();
  const ImVec2 high(low.x + ImGui::GetWindowWidth(), low.y + ImGui::GetWindowHeight());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRectFullScreen();
  constexpr ImU32 kVeil = IM_COL32(0, 0, 0, 120);
  list.AddRectFilled({0, 0}, {screen.x, low.y}, kVeil);
  list.AddRectFilled({0, high.y}, screen, kVeil);
  list.AddRectFilled({0, low.y}, {low.x, high.y}, kVeil);
  list.AddRectFilled({high.x, low.y}, {screen.x, high.y}, kVeil);
  list.PopClipRect();
}

}  // namespace

float Dialog::covered_width() const {
  return std::min(em(kFramingDialogEms + kPanelMarginEms), ImGui::GetIO().DisplaySize.x);
}

void Dialog::show(Size picture, bool enter) {
  const bool frames = frame(picture).has_value();
  ImGui::PushStyleColor(ImGuiCol_WindowBg, kDialogColour);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.2F));
  begin_panel(("dialog " + title_).c_str(), frames ? ImVec2(1, 0) : ImVec2(0.5F, 0.45F),
              {em(frames ? kFramingDialogEms : width_), 0});
  ImGui::PopStyleVar(2);
  ImGui::PopStyleColor();
  frames_in_front_ = ImGui::IsWindowAppearing() ? 1 : frames_in_front_ + (takes_typing() ? 0 : 1);
  keep_in_front();
  if (!frames) dim_surroundings();
  if (title_row(title_)) close();
  ImGui::Separator();
  ImGui::Spacing();
  draw();
  ImGui::End();
  if (!std::exchange(confirms_, false) && !enter) return;
  try {
    error_.clear();
    confirm();
  } catch (const std::exception& error) {
    error_ = error.what();
  }
}

void Dialog::buttons(const char* confirm_label, const char* hint) {
  if (!error_.empty()) wrapped_text(error_, kWarningColour);
  ImGui::Spacing();
  if (accent_button(confirm_label)) confirm_after_drawing();
  tooltip(hint);
  ImGui::SameLine();
  if (button("Cancel")) close();
  tooltip("Or press Esc");
}

void DialogStack::replace(std::unique_ptr<Dialog> dialog) {
  for (const auto& each : dialogs_) each->close();
  push(std::move(dialog));
}

Dialog* DialogStack::top() const {
  const auto open =
      std::find_if(dialogs_.rbegin(), dialogs_.rend(), [](const auto& each) { return !each->is_closed(); });
  return open == dialogs_.rend() ? nullptr : open->get();
}

void DialogStack::show(Size picture) {
  const bool enter = std::exchange(enter_, false);
  if (Dialog* dialog = top()) dialog->show(picture, enter);
  std::erase_if(dialogs_, [](const auto& each) { return each->is_closed(); });
}

}  // namespace mandelscope::ui
