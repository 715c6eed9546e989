#pragma once

#include "app/storage/places.hpp"
#include "ui/widgets/picture_texture.hpp"

namespace mandelscope::ui {

// A place's thumbnail above its name.
struct PlaceCard {
  app::Place place;
  PictureTexture texture;

  // True if it is clicked.
  bool draw(float width, bool is_chosen = false) const;
};

// A card with no name, in one dull colour, for a picture that has yet to come.
PlaceCard blank_card(const gl::Api& api, Size size);
std::vector<PlaceCard> cards_for(const gl::Api& api, std::vector<app::Place> places);

// How many cards of at least that width fit in a row of the present panel.
int card_columns(float least_ems);
// The width of each of that many cards in a row of the present panel.
float card_width(int columns);

}  // namespace mandelscope::ui
