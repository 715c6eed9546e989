#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "ui/commands/commands.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

std::string full_name_of(const MenuCommand& command) {
  return command.submenu == nullptr ? std::string(command.label)
                                    : fmt::format("{}: {}", command.submenu, command.label);
}

// The commands that have every word of the query: first in their name, and then in their menu or their
// description.
std::vector<const MenuCommand*> commands_matching(std::span<const MenuCommand> commands,
                                                  const std::string& query) {
  const std::string wanted = lower_case(query);
  const auto has_every_word = [words = split(wanted, " ")](const std::string& text) {
    return std::ranges::all_of(
        words, [lower = lower_case(text)](std::string_view word) { return contains(lower, word); });
  };
  std::vector<const MenuCommand*> by_start;
  std::vector<const MenuCommand*> by_name;
  std::vector<const MenuCommand*> by_description;
  for (const MenuCommand& command : commands) {
    const std::string name = full_name_of(command);
    if (command.is_enabled && !command.is_enabled()) continue;
    if (lower_case(command.label).starts_with(wanted)) {
      by_start.push_back(&command);
    } else if (has_every_word(name)) {
      by_name.push_back(&command);
    } else if (has_every_word(fmt::format("{} {} {}", name_of(command.menu), name, command.hint))) {
      by_description.push_back(&command);
    }
  }
  for (const auto* further : {&by_name, &by_description})
    by_start.insert(by_start.end(), further->begin(), further->end());
  return by_start;
}

class CommandPalette : public Dialog {
 public:
  explicit CommandPalette(const Commands& commands) : Dialog("Find a command", 30), commands_(commands) {}

  void move_choice(int rows) override {
    chosen_ += rows;
    scrolls_ = true;
  }

 private:
  void draw() override {
    focus_next_field();
    if (text_field("Search", query_, "such as julia, video or axes")) move_choice(-chosen_);
    tooltip("Words of a command's name or description. The arrow keys choose, and Enter runs it");
    found_ = commands_matching(commands_.all(), query_);
    chosen_ = std::clamp(chosen_, 0, std::max(0, static_cast<int>(found_.size()) - 1));
    ImGui::BeginChild("commands", {0, std::clamp(ImGui::GetIO().DisplaySize.y - em(14), em(3), em(16.5F))});
    if (found_.empty()) text("No command has those words", kDimColour);
    for (int index = 0; index < std::ssize(found_); ++index) draw_row(index);
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::BeginChild("description", {0, em(2.1F)}, false, ImGuiWindowFlags_NoScrollbar);
    if (!found_.empty()) wrapped_text(found_[chosen_]->hint, kDimColour);
    ImGui::EndChild();
  }

  void draw_row(int index) {
    const MenuCommand& command = *found_[index];
    if (list_row(index, full_name_of(command), index == chosen_)) {
      chosen_ = index;
      confirm_after_drawing();
    }
    tooltip(command.hint);
    if (index == chosen_ && std::exchange(scrolls_, false)) ImGui::SetScrollHereY();
    const std::string keys = command.shortcuts.empty() ? "" : command.shortcuts.front().text();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddText(
        {high.x - ImGui::CalcTextSize(keys.c_str()).x - em(0.6F), middle_of_item().y - em(0.5F)}, kDimColour,
        keys.c_str());
  }

  void confirm() override {
    if (found_.empty()) return;
    close();
    commands_.run(*found_[chosen_]);
  }

  const Commands& commands_;
  std::string query_;
  std::vector<const MenuCommand*> found_;
  int chosen_ = 0;
  bool scrolls_ = false;
};

}  // namespace

std::unique_ptr<Dialog> command_palette(const Commands& commands) {
  return std::make_unique<CommandPalette>(commands);
}

}  // namespace mandelscope::ui
