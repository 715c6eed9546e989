#include "ui/dialogs/dialog.hpp"

#include <algorithm>
#include <utility>

#include "ui/widgets/side_bar.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

void Dialog::show(Size picture, bool enter) {
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_PopupBg));
  const std::string name = "dialog " + title_;
  frame(picture) ? SideBar::begin(name.c_str()) : begin_panel(name.c_str(), {0.5F, 0.45F}, {em(width_), 0});
  ImGui::PopStyleColor();
  if (title_row(title_)) close();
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

void Dialog::buttons(const char* confirm_label) {
  if (!error_.empty()) wrapped_text(error_, kWarningColour);
  ImGui::Spacing();
  if (accent_button(confirm_label)) confirm_after_drawing();
  ImGui::SameLine();
  if (button("Cancel")) close();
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
