#include "ui/workbench.hpp"

#include "app/file_actions.hpp"
#include "formats/open.hpp"
#include "ui/dialogs.hpp"

namespace mandelscope {
namespace {

void open_with(Workbench& bench, const EntryOpener& open_entry) {
  bench.app.messages().attempt([&] {
    const Document document = open_entry({});
    show_document(bench.app, document);
    if (document.entries.size() > 1) bench.dialogs.replace(entry_dialog(document, open_entry));
  });
}

}  // namespace

Bitmap Workbench::capture() {
  app.explorer().finish_easing();
  app.refresh();
  const OffscreenTarget target(api, app.explorer().size());
  compositor.draw(app.view().composition(), app.explorer().size());
  return target.read();
}

void Workbench::open(const std::filesystem::path& path) {
  open_with(*this, [path](std::string_view entry) { return open_file(path, entry); });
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
