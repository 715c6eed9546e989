#pragma once

#include "app/actions/file_actions.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/widgets/place_card.hpp"

namespace mandelscope::ui {

// The panel of bookmarks and the starter gallery. Files are read and written by jobs.
class PlaceShelf {
 public:
  PlaceShelf(const app::Bookmarks& store, app::Explorer& explorer, app::FileActions& files,
             app::Studio& studio, app::Jobs& jobs, app::Messages& messages, DialogStack& dialogs,
             const gl::Api& api)
      : store_(store),
        explorer_(explorer),
        files_(files),
        studio_(studio),
        jobs_(jobs),
        messages_(messages),
        dialogs_(dialogs),
        api_(api) {}

  void add_bookmark(const scene::Scene& scene, formats::Bitmap picture);
  // Takes the picture on screen, and adds a bookmark of it.
  std::function<void()> bookmark_view;

  using Chooser = std::function<void(const app::Place&)>;
  // A click goes to the place, unless there is a chooser.
  void draw(const Chooser& choose = {});

 private:
  // Runs `change` on the bookmarks' folder, then reads it again, with what other instances have added.
  void update_bookmarks(std::function<void(const app::Bookmarks&)> change, std::string message);
  void draw_cards(const std::vector<PlaceCard>& cards, const Chooser& choose);
  void draw_menu(const app::Place& place);

  const app::Bookmarks& store_;
  app::Explorer& explorer_;
  app::FileActions& files_;
  app::Studio& studio_;
  app::Jobs& jobs_;
  app::Messages& messages_;
  DialogStack& dialogs_;
  const gl::Api& api_;
  std::vector<PlaceCard> bookmarks_;
  std::vector<PlaceCard> gallery_;
  int updates_started_ = 0;
  int update_shown_ = 0;
};

}  // namespace mandelscope::ui
