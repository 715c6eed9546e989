#pragma once

#include "app/application.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/panels/colour_panel.hpp"
#include "ui/panels/explain_panel.hpp"
#include "ui/panels/formula_panel.hpp"
#include "ui/panels/tour_panel.hpp"
#include "ui/widgets/side_bar.hpp"

namespace mandelscope::ui {

// Wires the side panels and the dialogs to the application's parts. It needs no window.
class Panels {
 public:
  Panels(app::Application& app, const gl::Api& api, const Placement& placement);

  DialogStack& dialogs() { return dialogs_; }
  const DialogStack& dialogs() const { return dialogs_; }
  PlaceShelf& places() { return places_; }
  ColourPanel& colours() { return colour_panel_; }

  // Closes every side panel but the one that was opened last. False if none is open.
  bool keep_one_open() { return side_bar_.keep_one_open(app_.settings(), side_panels_); }
  void draw_side_bar() { side_bar_.draw(app_.settings(), side_panels_); }

  // Each shows what it holds, and offers its other entries. Failures become messages.
  void open(const std::filesystem::path& path);
  void paste(const std::string& text);

  // Saves to the scene's own file. It asks if there is none, or another program has changed it.
  void save();
  // Each opens a dialog.
  void ask_to_open();
  void ask_to_save();
  void ask_for_picture();
  void ask_for_video();

 private:
  // `path` is empty for pasted text.
  bool open_with(const EntryOpener& open_entry, const std::filesystem::path& path = {});
  TourPanel::Requests tour_requests();

  app::Application& app_;
  const Placement& placement_;
  DialogStack dialogs_;
  FileChooser chooser_;
  DraftList draft_list_;
  PlaceShelf places_;
  LookShelf looks_;
  ColourPanel colour_panel_;
  FormulaPanel formula_panel_;
  ExplainPanel explain_panel_;
  TourPanel tour_panel_;
  std::vector<SidePanel> side_panels_;
  SideBar side_bar_;
};

}  // namespace mandelscope::ui
