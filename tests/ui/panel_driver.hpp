#pragma once

#include <imgui.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "modules.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/theme.hpp"

namespace mandelscope {

// Runs Dear ImGui's frames with no window, and works the controls of ui/widgets/widgets.hpp by their labels.
// Where several have one label, `nth` counts them from 0 in the order of drawing. A missing control throws.
class PanelDriver {
 public:
  struct Control {
    std::string label;
    ImVec2 low, high;
    ImVec2 clip_low, clip_high;  // of its panel
    std::string tooltip;

    ImVec2 at(float share) const { return {low.x + share * (high.x - low.x), (low.y + high.y) / 2}; }
  };

  // The screen is tall by default, so that no panel needs scrolling.
  explicit PanelDriver(std::function<void()> draw, ImVec2 screen = {1280, 2000}) : draw_(std::move(draw)) {
    ImGui::CreateContext();
    ImGui::GetStyle() = quiet_style(1);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = screen;
    io.DeltaTime = 1;  // two clicks are never a double click
    io.UserData = &reports_;
    add_fonts(16);
    io.Fonts->Build();
    reports_.on_control = [this](std::string_view label) {
      controls_.push_back({std::string(label.substr(0, label.find("##"))), ImGui::GetItemRectMin(),
                           ImGui::GetItemRectMax(), ImGui::GetWindowDrawList()->GetClipRectMin(),
                           ImGui::GetWindowDrawList()->GetClipRectMax()});
    };
    reports_.on_tooltip = [this](std::string_view words) {
      if (!controls_.empty() && controls_.back().low.x == ImGui::GetItemRectMin().x &&
          controls_.back().low.y == ImGui::GetItemRectMin().y)
        controls_.back().tooltip = words;
    };
  }
  PanelDriver(const PanelDriver&) = delete;
  PanelDriver& operator=(const PanelDriver&) = delete;
  ~PanelDriver() { ImGui::DestroyContext(); }

  bool shows(std::string_view label) {
    settle();
    return std::ranges::count(controls_, label, &Control::label) > 0;
  }

  void press(ImGuiKey key) {
    ImGuiIO& io = ImGui::GetIO();
    for (const bool is_down : {true, false}) {
#if IMGUI_VERSION_NUM >= 18700
      io.AddKeyEvent(key, is_down);
#else
      io.KeyMap[key] = key;
      io.KeysDown[key] = is_down;
#endif
      settle();
    }
  }

  static void hold_shift(bool is_down) {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, is_down);
#elif IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddKeyEvent(ImGuiKey_ModShift, is_down);
#else
    ImGui::GetIO().KeyShift = is_down;
#endif
  }

  void click(std::string_view label, int nth = 0) {
    drag(label, 0.5F, 0.5F, nth);
  }
  // Shares are of the control's width. A drag moves a slider by the difference.
  void click_at(std::string_view label, float share) {
    drag(label, share, share);
  }
  void drag(std::string_view label, float from_share, float to_share, int nth = 0) {
    const Control control = find(label, nth);
    move_mouse(control.at(from_share), false);
    move_mouse(control.at(from_share), true);
    move_mouse(control.at(to_share), true);
    move_mouse(control.at(to_share), false);
  }

  void choose(std::string_view label, std::string_view option) {
    click(label);
    click(option);
  }

  // Moves a slider to that share of its range.
  void slide(std::string_view label, float share, int nth = 0) {
    drag(label, 0.9F, -0.2F, nth);
    drag(label, 0.1F, 0.1F + share, nth);
  }

  const std::vector<Control>& controls() {
    settle();
    return controls_;
  }

  // Is told of the mouse's moves and of its button, as a window is.
  std::function<void(ImVec2 position, bool is_down)> on_mouse;

  // Replaces a text field's content.
  void type(std::string_view label, const std::string& text, int nth = 0) {
    // A click selects the text only if the field did not have the keyboard, so one on nothing comes first.
    const auto listener = std::exchange(on_mouse, {});
    move_mouse({1, 1}, true);
    move_mouse({1, 1}, false);
    on_mouse = listener;
    click(label, nth);
    ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
    settle();
  }

  // Dear ImGui takes a few frames to lay out what a click has opened.
  void settle() {
    for (int frame = 0; frame < 3; ++frame) {
      controls_.clear();
      reports_.panels.clear();
      ImGui::NewFrame();
      draw_();
      ImGui::Render();
    }
  }

  void move_mouse(ImVec2 position, bool is_down) {
    ImGui::GetIO().MousePos = position;
    ImGui::GetIO().MouseDown[ImGuiMouseButton_Left] = is_down;
    if (on_mouse) on_mouse(position, is_down);
    settle();
  }

  Control find(std::string_view label, int nth) {
    settle();
    std::string shown;
    for (const Control& control : controls_) {
      if (control.label == label && nth-- == 0) return control;
      shown += " [" + control.label + "]";
    }
    throw std::runtime_error("no control is called " + std::string(label) + " among" + shown);
  }

 private:
  std::function<void()> draw_;
  WidgetReports reports_;
  std::vector<Control> controls_;
};

}  // namespace mandelscope
