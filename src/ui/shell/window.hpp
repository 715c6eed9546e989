#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/application.hpp"
#include "gl/context.hpp"

namespace mandelscope::ui {

struct WindowOptions {
  // The scene of a FILE or of view flags that name a place. With none, the last session's scene comes back.
  std::optional<scene::Scene> scene;
  std::optional<scene::Tour> tour;
  std::optional<std::pair<std::filesystem::path, formats::Document>> opened;  // the FILE
  // Applies the remaining flags (--palette, --precision, --iterations) to whichever scene that is.
  std::function<void(scene::Scene&)> adjust;
  bool shows_whole_set = false;  // as in ApplicationOptions
  // Shown as messages: what a file held that was left out.
  std::vector<std::string> notes;
  devices::EngineOptions engine;
  std::optional<Size> size;
  std::optional<int> samples;      // per pixel, accumulated at rest
  formats::PictureSettings print;  // of the FILE
  std::optional<std::filesystem::path> screenshot_folder;
  std::stop_token stop;  // closes the window, as Ctrl+Q does
};

// The window with all that is behind it, a frame at a time.
class Window {
 public:
  // It is on screen when this returns. Throws Failure if there is no display or no OpenGL 3.3.
  Window(std::optional<Size> size, app::ApplicationOptions options);
  ~Window();

  app::Application& app();
  const gl::Context& context() const;
  // The least time from frame to frame.
  double frame_seconds() const;

  // Waits until a frame is wanted, and draws it.
  void run_frame();
  // Draws one now, `seconds` after the last.
  void draw_frame(double seconds);
  bool quits() const;
  // After a reset of the GPU, it can draw nothing more.
  bool is_lost() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// Returns when the window is closed. Throws Failure if there is no display or no OpenGL 3.3, and
// DeviceFailure if a back end or device asked for by name cannot be opened.
void run_window(const WindowOptions& options);

}  // namespace mandelscope::ui
