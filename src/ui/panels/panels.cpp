#include "ui/panels/panels.hpp"

#include <fmt/format.h>

#include "app/wording.hpp"
#include "formats/open.hpp"
#include "formats/own/tour_file.hpp"

namespace mandelscope::ui {

Panels::Panels(app::Application& app, const gl::Api& api, const Placement& placement)
    : app_(app),
      placement_(placement),
      chooser_(dialogs_, app.settings(), app.jobs(), api, app.options().screenshot_folder),
      draft_list_(app.drafts(), app.files(), app.messages()),
      places_(app.bookmarks(), app.explorer(), app.files(), app.studio(), app.jobs(), app.messages(),
              dialogs_, api),
      looks_(app.explorer(), app.view(), app.studio(), app.settings(), app.messages(), dialogs_, draft_list_,
             api),
      colour_panel_(app.explorer(), app.view(), app.studio(), app.drafts(), app.settings(), dialogs_,
                    chooser_, looks_, api),
      formula_panel_(app.explorer(), app.unskewer(), app.drafts(), draft_list_, app.settings(), app.jobs(),
                     app.messages(), api, placement),
      explain_panel_(app.explorer(), app.view(), app.explainer(), app.comparison(), app.settings()),
      tour_panel_(app.tour(), app.explorer(), places_, draft_list_, app.jobs(), app.messages(), api,
                  tour_requests()),
      side_panels_{
          {"Places", &app::Settings::shows_places,
           [this] {
             places_.draw();
             draft_list_.draw("Where you left off", {app::Work::Kind::Place});
           },
           kPlacesHint},
          {"Looks", &app::Settings::shows_colours, [this] { colour_panel_.draw(); }, kLooksHint},
          {"Formulas", &app::Settings::shows_formulas, [this] { formula_panel_.draw(); }, kFormulasHint},
          {"Explain", &app::Settings::shows_explanation, [this] { explain_panel_.draw(); }, kExplainHint},
          {"Tour", &app::Settings::shows_tour, [this] { tour_panel_.draw(); }, kTourHint}} {}

TourPanel::Requests Panels::tour_requests() {
  const PathReceiver open_tour = std::bind_front(&Panels::open, this);
  const PathReceiver save = std::bind_front(&app::FileActions::save_tour_as, &app_.files());
  return {
      [=, this] { chooser_.ask("Open a tour", "", "", open_tour); },
      [=, this] {
        chooser_.ask("Save the tour", fmt::format("journey{}", formats::kTourExtension), "", save);
      },
      [this] {
        dialogs_.replace(tour_video_dialog(app_.exports(), chooser_, app_.tour(), app_.view(), app_.jobs()));
      }};
}

bool Panels::open_with(const EntryOpener& open_entry, const std::filesystem::path& path) {
  return app_.messages().attempt([&] {
    const formats::Document document = open_entry({});
    app_.files().show_document(document);
    if (!path.empty()) app_.document().note_opened(path, document);
    if (document.entries.size() > 1)
      dialogs_.replace(entry_dialog(document, open_entry, app_.files(), app_.messages()));
  });
}

void Panels::open(const std::filesystem::path& path) {
  if (open_with([path](std::string_view entry) { return formats::open_file(path, entry); }, path))
    app_.settings().remember_file(path);
}

void Panels::paste(const std::string& text) {
  open_with([text](std::string_view entry) { return app::open_pasted(text, entry); });
}

void Panels::ask_to_open() {
  chooser_.ask("Open", "",
               "Scenes and pictures from Mandelscope, Kalles Fraktaler, Fraktaler 3, "
               "rust-fractal, XaoS, Fractint, Ultra Fractal and Gnofract 4D, and palettes.",
               [this](const std::filesystem::path& path) { open(path); });
}

void Panels::save() {
  const std::optional<std::filesystem::path> path = app_.document().file_to_overwrite();
  path ? app_.files().save_scene_as(*path) : ask_to_save();
}

void Panels::ask_to_save() {
  chooser_.ask("Save the scene", app_.document().file_stem() + std::string(formats::kSceneExtension),
               "End the name in .kfr or .f3.toml for those programs, or in .kfp, .map, .ggr or .gpl for "
               "the palette alone.",
               [this](const std::filesystem::path& path) { app_.files().save_scene_as(path); });
}

void Panels::ask_for_picture() {
  app_.comparison().switch_to(false);  // the frame must show what will be saved
  dialogs_.replace(picture_dialog(app_.exports(), chooser_, app_.explorer(), app_.view(),
                                  app_.contrast_hold(), app_.jobs(), placement_,
                                  app_.explainer().overlays()));
}

void Panels::ask_for_video() {
  dialogs_.replace(video_dialog(app_.exports(), chooser_, app_.explorer(), app_.view(), app_.jobs()));
}

}  // namespace mandelscope::ui
