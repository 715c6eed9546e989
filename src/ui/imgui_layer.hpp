#pragma once

#include <imgui.h>

#include <span>

#include "ui/native_window.hpp"

// Everything that differs between Dear ImGui 1.86 and 1.92.
namespace mandelscope {

// Dear ImGui's context and back ends, with the font and the theme at the screen's scale.
class ImGuiLayer {
 public:
  explicit ImGuiLayer(NativeWindow& window);
  ImGuiLayer(const ImGuiLayer&) = delete;
  ImGuiLayer& operator=(const ImGuiLayer&) = delete;
  ~ImGuiLayer();

  void begin_frame(std::span<const InputEvent> events);
  // Newer versions take quick typing a key a frame, and Enter must not overtake it.
  bool is_typing_queued() const;
  void end_frame();

 private:
  void set_scale(float content_scale, float pixels_per_unit);

  NativeWindow& window_;
  float content_scale_ = 0;
  std::vector<int> tapped_keys_;
};

ImTextureID imgui_texture(unsigned gl_texture);

}  // namespace mandelscope
