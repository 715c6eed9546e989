#include "ui/widgets/theme.hpp"

#include <initializer_list>

namespace mandelscope::ui {
namespace {

void set_colours(ImGuiStyle& style) {
  const auto paint = [&](ImColor colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = colour;
  };
  const auto veil = [](int alpha) { return ImColor(255, 255, 255, alpha); };
  paint(kTextColour, {ImGuiCol_Text});
  paint(kDimColour, {ImGuiCol_TextDisabled});
  paint(ImColor(17, 19, 25, 232), {ImGuiCol_WindowBg});
  paint(ImColor(28, 31, 40, 255), {ImGuiCol_PopupBg});
  paint(veil(0),
        {ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
  paint(veil(20), {ImGuiCol_FrameBg, ImGuiCol_Separator});
  paint(veil(48), {ImGuiCol_Border});
  paint(veil(28), {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TabHovered});
  paint(veil(42),
        {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
  paint(veil(58), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive,
                   ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  paint(kAccentColour, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
  paint(ImColor(120, 178, 255, 110),
        {ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive});
  paint(ImColor(120, 178, 255, 170), {ImGuiCol_SliderGrabActive});
}

}  // namespace

ImGuiStyle quiet_style(float scale) {
  ImGuiStyle style;
  set_colours(style);
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {8, 6};
  style.WindowRounding = 8;
  style.PopupRounding = 6;
  style.FrameRounding = 4;
  style.GrabRounding = 3;
  style.ScrollbarSize = 10;
  style.WindowMinSize = {16, 16};
  style.WindowBorderSize = 0;
  style.ScaleAllSizes(scale);
  return style;
}

}  // namespace mandelscope::ui
