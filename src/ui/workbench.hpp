#pragma once

#include "app/application.hpp"
#include "ui/compositor.hpp"
#include "ui/dialog.hpp"
#include "ui/native_window.hpp"
#include "ui/place_shelf.hpp"

namespace mandelscope {

// What commands, panels and dialogs work with.
struct Workbench {
  Application& app;
  NativeWindow& window;
  Compositor& compositor;
  const gl::Api& api;
  PlaceShelf places{app, api};
  DialogStack dialogs;
  // The position that commands act on: the cursor's, or the middle when the cursor is elsewhere.
  glm::dvec2 aim{0.0};
  bool shows_interface = true;
  bool quits = false;

  // Finishes any easing, and returns the picture on screen without the interface.
  Bitmap capture();
  // Each shows what it holds, and offers its other entries. Failures become messages.
  void open(const std::filesystem::path& path);
  void paste();
  // Asks first if an export is running.
  void quit();
};

}  // namespace mandelscope
