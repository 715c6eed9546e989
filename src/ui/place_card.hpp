#pragma once

#include "app/places.hpp"
#include "ui/picture_texture.hpp"

namespace mandelscope {

// A place's thumbnail above its name.
struct PlaceCard {
  Place place;
  PictureTexture texture;

  // True if it is clicked.
  bool draw(float width, bool is_chosen = false) const;
};

std::vector<PlaceCard> cards_for(const gl::Api& api, std::vector<Place> places);

// The width of each of that many cards in a row of the present panel.
float card_width(int columns);

}  // namespace mandelscope
