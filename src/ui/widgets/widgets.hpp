#pragma once

#include <imgui.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "scene/look/look.hpp"
#include "ui/widgets/theme.hpp"

// Small pieces of interface. Text is always shown as it is, never as a format string.
namespace mandelscope::ui {

// That many times the font's size, the unit of all layout.
float em(float count);

void text(std::string_view words, ImU32 colour = kTextColour);
void wrapped_text(std::string_view words, ImU32 colour = kTextColour);
void heading(const char* words);
// In the smaller font: as an item, or at a place in the present window.
void small_text(std::string_view words, ImU32 colour);
void draw_small_text(ImVec2 corner, std::string_view words, ImU32 colour);
float small_text_width(std::string_view words);
// The middle of the last item.
ImVec2 middle_of_item();
// Shows a hint once the cursor has rested on the item before it.
// It is at the cursor, unless `corner` places it.
void tooltip(std::string_view words, std::optional<ImVec2> corner = {});

// Gives the next field the keyboard when its dialog comes to the front.
void focus_next_field();
// Starts a row with a label on the left. The next item fills the rest.
void field_label(const char* label);
// Reports the item before it as a control, and passes on that item's result. The controls below all do so.
bool control(std::string_view label, bool result);

bool button(const char* label, bool is_enabled = true);
bool invisible_button(const char* name, ImVec2 size);
bool checkbox(const char* label, bool& value);
// An item of a list that has dropped down.
bool option(const char* label, bool is_chosen);
// A list that drops down, with its label on the left. If true, follow it with options and ImGui::EndCombo.
bool begin_choice(const char* label, const char* shown,
                  ImGuiComboFlags flags = ImGuiComboFlags_HeightLargest);

// Each has its label on the left, and returns true when the value changes.
bool text_field(const char* label, std::string& value, const char* hint = "");
// A drag moves it from where it is, a tenth as fast with Shift or away from it. A double click types a value.
bool slider(const char* label, double& value, double low, double high, const char* format,
            ImGuiSliderFlags flags = 0);
// The same, but a value that is typed may lie beyond its ends.
bool open_slider(const char* label, double& value, double low, double high, const char* format,
                 ImGuiSliderFlags flags = 0);
bool choice(const char* label, int& index, std::span<const char* const> names);
bool colour_field(const char* label, Rgba8& colour);
bool text_area(const char* label, std::string& value, int lines);

template <typename Enum>
bool enum_choice(const char* label, Enum& value, std::initializer_list<const char*> names) {
  int index = static_cast<int>(value);
  const bool changed = choice(label, index, names);
  value = static_cast<Enum>(index);
  return changed;
}

template <typename Panel>
struct PanelTab {
  const char* name;
  void (Panel::*draw_page)();
  const char* hint = "";
};

// A tab bar whose pages are drawn by a panel's own functions.
template <typename Panel>
void draw_tabs(Panel& panel, std::initializer_list<PanelTab<std::type_identity_t<Panel>>> tabs) {
  if (!ImGui::BeginTabBar("tabs")) return;
  for (const auto& [name, draw_page, hint] : tabs) {
    const bool is_open = control(name, ImGui::BeginTabItem(name));
    tooltip(hint);
    if (!is_open) continue;
    // The page scrolls by itself, so that the tabs stay in sight.
    ImGui::BeginChild("page", {0, 0}, false, ImGuiWindowFlags_NoNav);
    (panel.*draw_page)();
    ImGui::EndChild();
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
}

// An item of a menu, with a tick if it is checked.
bool menu_item(const char* label, const char* keys = nullptr, bool is_checked = false,
               bool is_enabled = true);
// If true, follow it with items and ImGui::EndMenu.
bool begin_menu(const char* label);
// A row of a list. Unlike in a label, "##" in the name is just text.
bool list_row(int index, std::string_view name, bool selected, ImU32 colour = kTextColour);
bool accent_button(const char* label);
// A flat button that is one of a row of choices.
bool chip(const char* label, bool is_chosen);
// A cross at the right end of the row.
bool close_button();

inline constexpr ImGuiWindowFlags kPanelFlags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                                                ImGuiWindowFlags_NoNavFocus;

// The flags for a panel that lies over the picture, and never takes the keyboard.
inline constexpr ImGuiWindowFlags kPassivePanel =
    ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoNav;
inline constexpr float kPanelMarginEms = 0.6F;

// A window with no title, pinned by `pivot` (0 to 1 on each axis) to the same place on the screen, and then
// moved by `offset`. A side of 0 fits its content. Always follow it with ImGui::End.
void begin_panel(const char* name, ImVec2 pivot, ImVec2 size, ImGuiWindowFlags flags = 0, ImVec2 offset = {},
                 float most_height = FLT_MAX);
// An unseen window for one control that lies on the picture. Always follow it with ImGui::End.
void begin_hot_spot(const char* name, ImVec2 middle, ImVec2 size, ImGuiWindowFlags flags = 0);
// A panel's first row. True if its close button is clicked.
bool title_row(std::string_view title);

void draw_gradient(const scene::Palette& palette, ImVec2 low, ImVec2 high);

}  // namespace mandelscope::ui
