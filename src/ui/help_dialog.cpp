#include "ui/commands.hpp"
#include "ui/dialogs.hpp"
#include "ui/widgets.hpp"

namespace mandelscope {
namespace {

void help_row(std::string_view keys, std::string_view meaning, float keys_width) {
  const float left = ImGui::GetCursorPosX();
  text(keys, kDimColour);
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + keys_width);
  text(meaning);
}

void list_steering() {
  heading("Move");
  for (const auto& [keys, meaning] : {std::pair("Wheel", "Zoom at the cursor"),
                                      {"Drag", "Pan"},
                                      {"Right button", "Hold to fly in"},
                                      {"Middle button", "Hold to fly out"},
                                      {"Shift+drag", "Zoom to a box"},
                                      {"Ctrl+drag", "Rotate"},
                                      {"… with Shift", "Stretch"},
                                      {"← ↑ → ↓", "Pan"},
                                      {"+  −", "Fly in and out"},
                                      {"PgUp  PgDn", "The same"},
                                      {"Q  E", "Rotate"},
                                      {"Shift", "Any of these, faster"}}) {
    help_row(keys, meaning, em(6.4F));
  }
}

void list_commands(const char* title, Menu menu, float keys_width) {
  heading(title);
  for (const MenuCommand& command : menu_commands()) {
    if (command.menu == menu && !command.shortcuts.empty())
      help_row(command.shortcuts.front().text(), command.label, keys_width);
  }
}

class HelpDialog : public Dialog {
 public:
  HelpDialog() : Dialog("Keys and mouse", 50) {}

 private:
  void draw(Workbench&) override {
    if (!ImGui::BeginTable("columns", 3)) return;
    ImGui::TableNextColumn();
    list_steering();
    list_commands("View", Menu::View, em(6.4F));
    ImGui::TableNextColumn();
    list_commands("Go", Menu::Go, em(4));
    list_commands("Formula", Menu::Formula, em(4));
    list_commands("Colour", Menu::Colour, em(4));
    ImGui::TableNextColumn();
    list_commands("File", Menu::File, em(5.8F));
    list_commands("Render", Menu::Render, em(5.8F));
    ImGui::EndTable();
  }
};

}  // namespace

std::unique_ptr<Dialog> help_dialog() {
  return std::make_unique<HelpDialog>();
}

}  // namespace mandelscope
