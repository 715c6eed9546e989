#include "ui/shell/window.hpp"

#include <utility>

#include "platform/folders.hpp"
#include "platform/strong_gpu.hpp"
#include "ui/shell/frame_clock.hpp"
#include "ui/shell/hidden_windows.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/shell/interface.hpp"

namespace mandelscope::ui {
namespace {

app::ApplicationOptions shown_in(NativeWindow& window, gl::Display& display,
                                 app::ApplicationOptions options) {
  options.size = window.framebuffer_size();
  options.wake = NativeWindow::wake;
  options.engine.display = &display;
  return options;
}

// Opens the window on a laptop's discrete GPU, or on the other if that fails.
std::unique_ptr<Window> open_window(std::optional<Size> size, const app::ApplicationOptions& options,
                                    std::optional<StrongGpuPreference>& preference) {
  try {
    return std::make_unique<Window>(size, options);
  } catch (const Failure& failure) {
    if (!preference || !preference->has_effect()) throw;
    preference.reset();
    auto window = std::make_unique<Window>(size, options);
    window->app().messages().complain(std::string("The window cannot use the discrete GPU: ") +
                                      failure.what());
    return window;
  }
}

}  // namespace

struct Window::Parts {
  Parts(std::optional<Size> size, app::ApplicationOptions options)
      : window(size), app(shown_in(window, display, std::move(options))) {
    const app::Settings& settings = app.settings();
    if (!size && settings.window_size.area() > 0) window.resize(settings.window_size);
    last_size = window.ordinary_size();
    window.draw_while_dragged([this] { draw({}, clock.take_extra_frame()); });
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  // The application's end waits for threads that may be waiting for a context.
  ~Parts() { hidden.refuse_from_now_on(); }

  // Remembers only a size that the user gave the window by hand.
  void remember_size() {
    const std::optional<Size> size = window.ordinary_size();
    if (size && std::exchange(last_size, size) != size) app.settings().window_size = *size;
  }

  void draw(std::span<const InputEvent> events, double seconds) {
    if (!window.is_minimised()) app.explorer().resize(window.framebuffer_size());
    remember_size();
    imgui.begin_frame(events, static_cast<float>(app.settings().interface_percent) / 100);
    unhandled.insert(unhandled.end(), events.begin(), events.end());
    if (!imgui.is_typing_queued()) interface.handle(std::exchange(unhandled, {}));
    interface.update(seconds);
    interface.draw();
    compositor.draw(app.view().composition(), app.explorer().size(), interface.placement());
    if (const viewport::Composition* incoming = app.cross_fade().composition())
      compositor.draw_over(*incoming, app.cross_fade().opacity(), app.explorer().size(),
                           interface.placement());
    if (const app::LiveView* doubles = app.comparison().double_side()) {
      const Size size = app.explorer().size();
      compositor.draw_right_of(app.comparison().divider * size.width, doubles->composition(), size,
                               interface.placement());
    }
    imgui.end_frame();
    glfwSwapBuffers(window.handle());
  }

  NativeWindow window;
  HiddenWindows hidden{window.handle()};
  gl::Context context{hidden.shown_context(), 0};
  gl::Display display{context};
  Compositor compositor{context.api()};
  ImGuiSession imgui{window};
  double frame_seconds = compositor.frame_seconds(window.frame_seconds());
  FrameClock clock{window, frame_seconds};
  app::Application app;
  Interface interface { app, window, compositor, context.api() };
  std::vector<InputEvent> unhandled;
  std::optional<Size> last_size;
};

Window::Window(std::optional<Size> size, app::ApplicationOptions options)
    : parts_(std::make_unique<Parts>(size, std::move(options))) {
  parts_->window.show();
}

Window::~Window() = default;

app::Application& Window::app() {
  return parts_->app;
}

const gl::Context& Window::context() const {
  return parts_->context;
}

double Window::frame_seconds() const {
  return parts_->frame_seconds;
}

void Window::run_frame() {
  Parts& parts = *parts_;
  const bool is_urgent = parts.interface.is_held() || parts.imgui.is_typing_queued() ||
                         parts.imgui.lacks_characters() || !parts.unhandled.empty();
  const std::vector<InputEvent> events =
      parts.clock.await_frame(is_urgent ? 0 : parts.app.seconds_to_next_update());
  parts.hidden.serve();
  parts.draw(events, parts.clock.frame_seconds());
}

void Window::draw_frame(double seconds) {
  const std::vector<InputEvent> events = parts_->window.await_events(0);
  parts_->hidden.serve();
  parts_->draw(events, seconds);
}

bool Window::quits() const {
  return parts_->interface.quits();
}

bool Window::is_lost() const {
  return gl::is_lost(context().api());
}

void run_window(const WindowOptions& options) {
  constexpr int kMostResets = 3;
  app::ApplicationOptions application{
      .scene = options.scene,
      .adjust = options.adjust,
      .shows_whole_set = options.shows_whole_set,
      .engine = options.engine,
      .samples = options.samples,
      .print = options.print,
      .config_folder = config_folder(),
      .state_folder = state_folder(),
      .data_folder = data_folder(),
      .screenshot_folder = options.screenshot_folder.value_or(pictures_folder())};
  std::optional<StrongGpuPreference> preference(std::in_place);
  for (int resets = 0; resets < kMostResets; ++resets) {
    const std::unique_ptr<Window> window = open_window(options.size, application, preference);
    const std::stop_callback wake_to_stop(options.stop, NativeWindow::wake);
    app::Application& app = window->app();
    if (resets > 0) {
      app.messages().complain("The GPU was reset, so the window has opened again. Any export was stopped.");
    } else {
      if (options.opened) app.document().note_opened(options.opened->first, options.opened->second);
      if (options.tour) app.files().show_tour(*options.tour);
      app.messages().inform_of(options.notes);
    }
    while (!window->is_lost()) {
      if (window->quits() || options.stop.stop_requested()) return;
      window->run_frame();
    }
    application.scene = app.scene();
    application.adjust = {};
    application.shows_whole_set = false;
    // The same view might reset it again.
    if (options.engine.backend == render::BackendKind::Auto && !options.engine.device)
      application.engine.backend = render::BackendKind::Cpu;
  }
  throw DeviceFailure(
      "the GPU keeps being reset. The view is saved; --backend cpu opens it without the GPU's help");
}

}  // namespace mandelscope::ui
