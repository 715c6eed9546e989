#include "ui/dialogs/place_shelf.hpp"

#include <fmt/format.h>

#include "app/wording.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

void PlaceShelf::add_bookmark(const scene::Scene& scene, formats::Bitmap picture) {
  update_bookmarks(
      [scene, picture = std::move(picture)](const app::Bookmarks& bookmarks) {
        bookmarks.add(app::capitalised(app::summary_of(scene)), scene, picture);
      },
      "Bookmarked, under Places");
}

void PlaceShelf::update_bookmarks(std::function<void(const app::Bookmarks&)> change, std::string message) {
  const auto show = [this, number = ++updates_started_,
                     message = std::move(message)](const app::BookmarkList& list) {
    if (!message.empty()) messages_.announce(message);
    for (const std::string& problem : list.problems) messages_.complain(problem);
    if (number < update_shown_) return;
    update_shown_ = number;
    bookmarks_ = cards_for(api_, list.places);
  };
  jobs_.start(app::Job::Kind::Quiet, "Bookmarks",
              [show, change = std::move(change), bookmarks = store_](const Progress&) {
                if (change) change(bookmarks);
                return [show, list = bookmarks.list()] { show(list); };
              });
}

void PlaceShelf::draw(const Chooser& choose) {
  if (ImGui::IsWindowAppearing()) {
    if (gallery_.empty()) gallery_ = cards_for(api_, app::starter_gallery());
    update_bookmarks({}, {});
  }
  heading("Bookmarks");
  if (!choose && bookmark_view) {
    if (button("Bookmark this place")) bookmark_view();
    tooltip("Keeps the view on screen in this list  (Ctrl+D)");
  }
  draw_cards(bookmarks_, choose);
  heading("Gallery");
  draw_cards(gallery_, choose);
}

void PlaceShelf::draw_cards(const std::vector<PlaceCard>& cards, const Chooser& choose) {
  const int columns = card_columns(8.5F);
  const float width = card_width(columns);
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const app::Place& place = cards[i].place;
    if (i % columns != 0) ImGui::SameLine();
    ImGui::PushID(&cards[i]);
    if (cards[i].draw(width)) {
      choose ? choose(place) : files_.visit(place.name, place.scene);
      if (!choose && place.path.empty()) explorer_.note_gallery_look();
    }
    tooltip(app::capitalised(app::summary_of(place.scene)) + ". Right-click for more.");
    draw_menu(place);
    ImGui::PopID();
  }
}

void PlaceShelf::draw_menu(const app::Place& place) {
  if (!ImGui::BeginPopupContextItem("place")) return;
  if (menu_item("Use its look here")) studio_.use_look(place.scene.look);
  if (menu_item("Go there in the present look")) explorer_.go_to(explorer_.in_present_look(place.scene));
  const bool is_bookmark = !place.path.empty();
  if (is_bookmark && menu_item("Rename…")) {
    dialogs_.replace(
        name_dialog("Rename the bookmark", "Rename", place.name, [this, place](const std::string& name) {
          update_bookmarks([place, name](const app::Bookmarks& bookmarks) { bookmarks.rename(place, name); },
                           {});
        }));
  }
  if (is_bookmark && menu_item("Remove…")) {
    dialogs_.replace(question_dialog("Remove the bookmark?", place.name, "Remove", [this, place] {
      update_bookmarks([place](const app::Bookmarks&) { app::Bookmarks::remove(place); }, {});
    }));
  }
  ImGui::EndPopup();
}

}  // namespace mandelscope::ui
