#pragma once

#include <imgui.h>

namespace mandelscope::ui {

inline constexpr ImU32 kAccentColour = IM_COL32(120, 178, 255, 255);
inline constexpr ImU32 kWarningColour = IM_COL32(255, 190, 110, 255);
inline constexpr ImU32 kHintColour = IM_COL32(255, 214, 120, 255);
inline constexpr ImU32 kTextColour = IM_COL32(228, 231, 238, 255);
inline constexpr ImU32 kLabelColour = IM_COL32(182, 189, 202, 255);
inline constexpr ImU32 kDimColour = IM_COL32(146, 153, 168, 255);
inline constexpr ImU32 kDialogColour = IM_COL32(38, 42, 54, 255);
inline constexpr ImU32 kShadowColour = IM_COL32(0, 0, 0, 170);

// Dark, neutral and slightly transparent, so that the only colours on screen are the picture's.
ImGuiStyle quiet_style(float scale);

}  // namespace mandelscope::ui
