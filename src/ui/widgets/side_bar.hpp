#pragma once

#include <functional>
#include <span>

#include "app/storage/settings.hpp"

namespace mandelscope::ui {

struct SidePanel {
  const char* title;
  bool app::Settings::*is_open;
  std::function<void()> draw;  // only its content
  const char* hint = "";
};

// The bar at the window's right edge. It shows one panel at a time, under a tab for each.
class SideBar {
 public:
  // The width, in Dear ImGui's units.
  static float width(const app::Settings& settings);

  // Closes every panel but the one that was opened last. False if none is open.
  bool keep_one_open(app::Settings& settings, std::span<const SidePanel> panels);
  void draw(app::Settings& settings, std::span<const SidePanel> panels) const;

 private:
  const SidePanel* open_ = nullptr;
};

}  // namespace mandelscope::ui
