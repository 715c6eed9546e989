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
  // Likewise each tooltip, whether or not it is shown.
  std::function<void(std::string_view words)> on_tooltip;
  const char* how_to_use = nullptr;  // a last line for the tooltip of the control that was drawn last
  double dragged_share = 0;          // of the slider that is held

  ImGuiID clicked_control = 0;  // its tooltip has done its work, until the cursor meets another

  struct Panel {
    std::string name;
    ImVec2 low, high;
  };
  std::vector<Panel> panels;  // of this frame, so far
};

WidgetReports& widget_reports();
// Adds the present window to the reports' panels.
void report_panel(const char* name);

enum class Face { Text, Small, Icons, Fixed };
inline constexpr float kSmallTextEms = 0.8F;
inline constexpr float kIconEms = 1.25F;

using FallbackFonts = std::list<std::pair<FontFile, std::string>>;
// Replaces the atlas's fonts by one for each Face. With no ranges, text has the usual characters.
void add_fonts(float pixels, const ImWchar* ranges = nullptr, const FallbackFonts& fallbacks = {});
ImFont* font_of(Face face);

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
  FallbackFonts fallbacks_;
  std::vector<ImWchar> ranges_;
};

// Users' text, ready to be drawn. From the next frame on, the font has its characters if the system has.
std::string drawable(std::string_view text);

ImTextureID imgui_texture(unsigned gl_texture);

void close_menus();
// How long the cursor has rested on the item under it.
float hovered_seconds();
// Keeps the present window over the other panels, though under any menu.
void keep_in_front();

// In this frame, or repeated.
bool is_key_pressed(ImGuiKey key);
// Follow it with ImGui::PopFont.
void push_fixed_font();

}  // namespace mandelscope::ui
