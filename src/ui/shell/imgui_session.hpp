#pragma once

#include <imgui.h>

#include <functional>
#include <list>
#include <optional>
#include <set>
#include <span>

#include "ui/shell/fallback_fonts.hpp"
#include "ui/shell/native_window.hpp"

// Everything that differs between Dear ImGui 1.86 and 1.92, and every use of its internals.
namespace mandelscope::ui {

// What widgets report as they are drawn. ImGuiIO::UserData points to it.
struct WidgetReports {
  std::set<char32_t> rare_characters;  // beyond the font's usual ranges
  bool has_new_characters = false;
  // Is given each control's label while that control is Dear ImGui's last item. Tests find controls by it.
  std::function<void(std::string_view label)> on_control;
};

WidgetReports& widget_reports();

// Dear ImGui's context and back ends, with the font and the theme at the screen's scale.
class ImGuiSession {
 public:
  explicit ImGuiSession(NativeWindow& window);
  ImGuiSession(const ImGuiSession&) = delete;
  ImGuiSession& operator=(const ImGuiSession&) = delete;
  ~ImGuiSession();

  void begin_frame(std::span<const InputEvent> events, float magnification);
  // Newer versions take quick typing a key a frame, and Enter must not overtake it.
  bool is_typing_queued() const;
  void end_frame();
  // Whether the last frame lacked characters that the next will have.
  bool lacks_characters() const { return reports_.has_new_characters; }

 private:
  void load_fallbacks();
  void set_scale(float content_scale, float pixels_per_unit);

  NativeWindow& window_;
  float content_scale_ = 0;
  std::vector<int> tapped_keys_;
  WidgetReports reports_;
  // Dear ImGui points into both.
  std::list<std::pair<FontFile, std::string>> fallbacks_;
  std::vector<ImWchar> ranges_;
};

// Users' text, ready to be drawn. From the next frame on, the font has its characters if the system has.
std::string drawable(std::string_view text);

ImTextureID imgui_texture(unsigned gl_texture);

void close_menus();
// How long the cursor has rested on the item under it.
float hovered_seconds();
// The x of the handle of the slider that was drawn last, given that slider's arguments.
float slider_handle_x(double value, double low, double high, const char* format, ImGuiSliderFlags flags);

// Where a field of several lines lies on screen, for drawing over its text.
struct TextArea {
  ImDrawList* list;
  ImVec2 low, high;
  ImVec2 clip_low, clip_high;
  ImVec2 scroll;
};

// The one that was drawn last, unless it is out of sight.
std::optional<TextArea> last_text_area();

}  // namespace mandelscope::ui
