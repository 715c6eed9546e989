#pragma once

#include "app/application.hpp"
#include "ui/dialog.hpp"
#include "ui/picture_texture.hpp"

namespace mandelscope {

// The panel of bookmarks and the starter gallery. Files are read and written by jobs.
class PlaceShelf {
 public:
  PlaceShelf(Application& app, const gl::Api& api) : app_(app), api_(api) {}

  void add_bookmark(const Scene& scene, Bitmap picture);
  void draw(DialogStack& dialogs);

 private:
  struct Card {
    Place place;
    PictureTexture texture;
  };

  // Runs `change` on the bookmarks' folder, then reads it again, with what other instances have added.
  void update_bookmarks(std::function<void(const Bookmarks&)> change, std::string message);
  std::vector<Card> cards_for(std::vector<Place> places) const;
  void draw_cards(const std::vector<Card>& cards, DialogStack& dialogs);
  void draw_bookmark_menu(const Place& place, DialogStack& dialogs);

  Application& app_;
  const gl::Api& api_;
  std::vector<Card> bookmarks_;
  std::vector<Card> gallery_;
  int updates_started_ = 0;
  int update_shown_ = 0;
};

}  // namespace mandelscope
