#include "ui/place_shelf.hpp"

#include <fmt/format.h>

#include "app/wording.hpp"
#include "ui/dialogs.hpp"
#include "ui/imgui_session.hpp"
#include "ui/widgets.hpp"

namespace mandelscope {
namespace {

std::string describe(const Scene& scene) {
  return fmt::format("{} {}", scene.fractal.julia ? "Julia set at zoom" : "Zoom", zoom_text(scene.view.zoom));
}

// True if it is clicked.
bool draw_card(const Place& place, const PictureTexture& texture, float width) {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 high(low.x + width, low.y + std::round(width * kThumbnailSize.height / kThumbnailSize.width));
  const bool clicked = ImGui::InvisibleButton("card", {width, high.y - low.y + em(1.4F)});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImageRounded(imgui_texture(texture.id()), low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, em(0.3F));
  if (ImGui::IsItemHovered()) list.AddRect(low, high, kAccentColour, em(0.3F), 0, em(0.12F));
  list.PushClipRect(low, ImGui::GetItemRectMax(), true);
  list.AddText({low.x, high.y + em(0.15F)}, ImGui::IsItemHovered() ? kTextColour : kDimColour,
               drawable(place.name).c_str());
  list.PopClipRect();
  tooltip(describe(place.scene) + (place.path.empty() ? "" : ". Right-click to rename or remove."));
  return clicked;
}

}  // namespace

void PlaceShelf::add_bookmark(const Scene& scene, Bitmap picture) {
  update_bookmarks([scene, picture = std::move(picture)](
                       const Bookmarks& bookmarks) { bookmarks.add(describe(scene), scene, picture); },
                   "Bookmarked. B shows your bookmarks.");
}

void PlaceShelf::update_bookmarks(std::function<void(const Bookmarks&)> change, std::string message) {
  const auto show = [this, number = ++updates_started_,
                     message = std::move(message)](const BookmarkList& list) {
    if (!message.empty()) app_.messages().announce(message);
    for (const std::string& problem : list.problems) app_.messages().complain(problem);
    if (number < update_shown_) return;
    update_shown_ = number;
    bookmarks_ = cards_for(list.places);
  };
  app_.jobs().start(Job::Kind::Quiet, "Bookmarks",
                    [show, change = std::move(change), bookmarks = app_.bookmarks()](const Progress&) {
                      if (change) change(bookmarks);
                      return [show, list = bookmarks.list()] { show(list); };
                    });
}

std::vector<PlaceShelf::Card> PlaceShelf::cards_for(std::vector<Place> places) const {
  std::vector<Card> cards;
  for (Place& place : places) {
    PictureTexture texture(api_, PictureTexture::Alpha::Ignored);
    texture.upload(place.thumbnail.size, place.thumbnail.pixels);
    place.thumbnail = {};
    cards.push_back({std::move(place), std::move(texture)});
  }
  return cards;
}

void PlaceShelf::draw(DialogStack& dialogs) {
  const float beside_colours = app_.settings().shows_colours ? -em(20.6F) : 0;
  begin_panel("places", {1, 0}, {em(20), 0}, ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav,
              {beside_colours, 0});
  if (ImGui::IsWindowAppearing()) {
    if (gallery_.empty()) gallery_ = cards_for(starter_gallery());
    update_bookmarks({}, {});
  }
  if (title_row("Places")) app_.settings().shows_places = false;
  heading("Bookmarks");
  if (bookmarks_.empty()) wrapped_text("Ctrl+D keeps the place on screen.", kDimColour);
  draw_cards(bookmarks_, dialogs);
  heading("Gallery");
  draw_cards(gallery_, dialogs);
  ImGui::End();
}

void PlaceShelf::draw_cards(const std::vector<Card>& cards, DialogStack& dialogs) {
  const float width =
      std::max(em(1), std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2));
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Place& place = cards[i].place;
    if (i % 2 == 1) ImGui::SameLine();
    ImGui::PushID(&cards[i]);
    if (draw_card(place, cards[i].texture, width)) app_.explorer().go_to(place.scene);
    if (!place.path.empty()) draw_bookmark_menu(place, dialogs);
    ImGui::PopID();
  }
}

void PlaceShelf::draw_bookmark_menu(const Place& place, DialogStack& dialogs) {
  if (!ImGui::BeginPopupContextItem("bookmark")) return;
  if (ImGui::MenuItem("Rename…")) {
    dialogs.replace(name_dialog("Rename the bookmark", place.name, [this, place](const std::string& name) {
      update_bookmarks([place, name](const Bookmarks& bookmarks) { bookmarks.rename(place, name); }, {});
    }));
  }
  if (ImGui::MenuItem("Remove…")) {
    dialogs.replace(question_dialog("Remove the bookmark?", place.name, "Remove", [this, place] {
      update_bookmarks([place](const Bookmarks&) { Bookmarks::remove(place); }, {});
    }));
  }
  ImGui::EndPopup();
}

}  // namespace mandelscope
