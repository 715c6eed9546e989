#include "ui/window.hpp"

#include "platform/folders.hpp"
#include "ui/imgui_layer.hpp"
#include "ui/interface.hpp"

namespace mandelscope {
namespace {

ApplicationOptions application_options(const WindowOptions& options, Size size) {
  return {.scene = options.scene,
          .adjust = options.adjust,
          .engine = options.engine,
          .samples = options.samples,
          .size = size,
          .config_folder = config_folder(),
          .state_folder = state_folder(),
          .data_folder = data_folder(),
          .screenshot_folder = options.screenshot_folder.value_or(pictures_folder()),
          .wake = NativeWindow::wake};
}

// Decides when the next frame is drawn, so that an idle window draws none.
class FrameClock {
 public:
  FrameClock(NativeWindow& window, double shortest_seconds)
      : window_(window), shortest_seconds_(shortest_seconds) {}

  // `wanted` is when the application needs the next frame, if it does.
  std::vector<InputEvent> await_frame(std::optional<double> wanted) {
    // Not every driver waits for the screen.
    std::this_thread::sleep_for(
        std::chrono::duration<double>(0.9 * shortest_seconds_ - since_frame_.seconds()));
    const std::optional<double> follow_up = follow_up_seconds();
    const std::optional<double> wait = wanted && follow_up ? std::min(wanted, follow_up)
                                       : wanted            ? wanted
                                                           : follow_up;
    const Stopwatch waiting;
    std::vector<InputEvent> events = window_.await_events(wait);

    const bool is_follow_up = follow_up && waiting.seconds() >= *follow_up;
    if (!events.empty()) since_input_ = {};
    frames_owed_ = std::max(frames_owed_ - 1, is_follow_up && events.empty() ? 0 : 1);
    if (std::ranges::any_of(events,
                            [](const InputEvent& event) { return event.kind != InputEvent::Kind::Move; }))
      frames_owed_ = kFramesAfterInput;
    frame_seconds_ = since_frame_.seconds();
    since_frame_ = {};
    return events;
  }

  double frame_seconds() const { return frame_seconds_; }

 private:
  // ImGui takes a few frames to act on a click and lay out what it opens, and one to fit a panel to new text.
  static constexpr int kFramesAfterInput = 4;

  std::optional<double> follow_up_seconds() const {
    constexpr double kTooltipSeconds = 0.8;
    if (frames_owed_ > 0) return frames_owed_ > 1 ? 0 : 0.05;
    if (ImGui::GetIO().WantCaptureMouse && since_input_.seconds() < kTooltipSeconds) return 0.1;
    return std::nullopt;
  }

  NativeWindow& window_;
  double shortest_seconds_;
  int frames_owed_ = kFramesAfterInput;
  Stopwatch since_frame_;
  Stopwatch since_input_;
  double frame_seconds_ = 0;
};

// So that the window opens on a picture, unless that takes long.
void await_first_picture(Application& app, NativeWindow& window) {
  constexpr double kLongestSeconds = 0.5;
  const Stopwatch stopwatch;
  for (app.refresh(); app.view().composition().layers.empty() && stopwatch.seconds() < kLongestSeconds;
       app.refresh()) {
    window.await_events(kLongestSeconds / 10);
  }
}

}  // namespace

void run_window(const WindowOptions& options) {
  NativeWindow window(options.size);
  const std::stop_callback wake_to_stop(options.stop, NativeWindow::wake);
  const gl::Api api = gl::load_api(glfwGetProcAddress);
  Application app(application_options(options, window.framebuffer_size()));
  for (const std::string& note : options.notes) app.messages().inform(note);
  if (app.scene() == Scene())
    app.messages().announce("Scroll to zoom, drag to pan, A for the autopilot, B for a gallery, F1 for help");

  Compositor compositor(api);
  ImGuiLayer imgui(window);
  Interface interface(app, window, compositor, api);
  await_first_picture(app, window);
  window.show();
  FrameClock clock(window, compositor.frame_seconds(window.frame_seconds()));
  std::vector<InputEvent> unhandled;
  while (!interface.quits() && !options.stop.stop_requested()) {
    const std::vector<InputEvent> events = clock.await_frame(
        interface.is_held() || imgui.is_typing_queued() || !unhandled.empty() ? 0
                                                                              : app.seconds_to_next_update());
    if (!window.is_minimised()) app.explorer().resize(window.framebuffer_size());
    imgui.begin_frame(events);
    unhandled.insert(unhandled.end(), events.begin(), events.end());
    if (!imgui.is_typing_queued()) interface.handle(std::exchange(unhandled, {}));
    interface.update(clock.frame_seconds());
    interface.draw();
    compositor.draw(app.view().composition(), app.explorer().size());
    imgui.end_frame();
    glfwSwapBuffers(window.handle());
  }
}

}  // namespace mandelscope
