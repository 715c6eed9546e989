#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "model/scene.hpp"

namespace mandelscope {

struct WindowOptions {
  // The scene of a FILE or of view flags that name a place. With none, the last session's scene comes back.
  std::optional<Scene> scene;
  // Applies the remaining flags (--palette, --precision, --iterations) to whichever scene that is.
  std::function<void(Scene&)> adjust;
  // Shown as messages: what a file held that was left out.
  std::vector<std::string> notes;
  EngineOptions engine;
  std::optional<Size> size;
  std::optional<int> samples;  // per pixel, accumulated at rest
  std::optional<std::filesystem::path> screenshot_folder;
  std::stop_token stop;  // closes the window, as Ctrl+Q does
};

// Returns when the window is closed. Throws Failure if there is no display or no OpenGL 3.3, and
// DeviceFailure if a back end or device asked for by name cannot be opened.
void run_window(const WindowOptions& options);

}  // namespace mandelscope
