#include "ui/workbench.hpp"

#include <utility>

#include "app/file_actions.hpp"
#include "formats/open.hpp"
#include "ui/dialogs.hpp"

namespace mandelscope {
namespace {

bool open_with(Workbench& workbench, const EntryOpener& open_entry) {
  return workbench.app.messages().attempt([&] {
    const Document document = open_entry({});
    show_document(workbench.app, document);
    if (document.entries.size() > 1) workbench.dialogs.replace(entry_dialog(document, open_entry));
  });
}

}  // namespace

void Workbench::capture(std::function<void(Capture)> receive) {
  app.explorer().finish_easing();
  awaits_capture = std::move(receive);
  since_capture_request = {};
}

bool Workbench::holds_input() const {
  constexpr double kLongestWait = 3;
  constexpr double kLongestWaitForOrbit = 0.3;
  return awaits_capture && since_capture_request.seconds() <
                               (app.view().phase() == Phase::Orbit ? kLongestWaitForOrbit : kLongestWait);
}

void Workbench::deliver_capture() {
  if (!awaits_capture) return;
  const LiveView& view = app.view();
  const bool is_current = view.shows_request();
  if (!is_current && view.is_busy() && (holds_input() || view.composition().parts.empty())) return;
  const auto receive = std::exchange(awaits_capture, {});
  Composition composition = view.composition();
  if (composition.parts.empty()) return app.messages().complain("There is no picture yet");
  const Size size = app.explorer().size();
  Capture shot{{},
               app.scene(),
               view.phase() >= Phase::Smoothing ? Capture::State::Finished : Capture::State::Unfinished};
  shot.scene.view = app.explorer().shown_view();
  const ViewStatus& status = view.status();
  bool has_shown_contrast = status.statistics && status.statistics->escaped > 0;
  if (!is_current) {
    // One picture alone, with the scene that it was drawn for.
    const std::shared_ptr<const Picture> last = composition.parts.back().picture;
    shot = {{}, last->scene(), Capture::State::Outdated};
    has_shown_contrast &= last->range() == status.contrast.range;
    const PositionMap whole = position_map(shot.scene.view, size, shot.scene.view, last->size());
    composition.parts = {{.picture = last, .from_screen = whole, .filled = {Region::whole(size)}}};
  }
  if (has_shown_contrast) record_contrast(shot.scene, status.contrast);
  const OffscreenTarget target(api, size);
  compositor.draw(composition, size);
  shot.picture = target.read();
  receive(std::move(shot));
}

void Workbench::open(const std::filesystem::path& path) {
  if (open_with(*this, [path](std::string_view entry) { return open_file(path, entry); }))
    app.settings().remember_file(path);
}

void Workbench::paste() {
  open_with(*this, [text = window.clipboard()](std::string_view entry) { return open_pasted(text, entry); });
}

void Workbench::quit() {
  quits = !app.jobs().has(Job::Kind::Export);
  if (quits) return;
  dialogs.replace(question_dialog(
      "Quit?", "An export is still running. A video carries on if you start it again; a picture does not.",
      "Stop it and quit", [this] { quits = true; }));
}

}  // namespace mandelscope
