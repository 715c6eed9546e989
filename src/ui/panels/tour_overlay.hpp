#pragma once

#include <optional>
#include <string>

#include "app/messages.hpp"
#include "app/view/tour_player.hpp"
#include "typeset/typesetter.hpp"
#include "ui/widgets/picture_texture.hpp"

namespace mandelscope::ui {

// What a tour lays over the picture: its caption as a film would have it, and a way on from a pause.
class TourOverlay {
 public:
  TourOverlay(app::TourPlayer& player, app::Messages& messages, const gl::Api& api)
      : player_(player), messages_(messages), texture_(api, PictureTexture::Alpha::Kept) {}

  // `room` is the width beside the side bar. Draw it after the tour panel, whose typing it shows.
  void draw(float room, bool offers_to_carry_on);

 private:
  void draw_caption(float room);
  void set_caption(std::string_view caption, Size frame);

  app::TourPlayer& player_;
  app::Messages& messages_;
  std::optional<typeset::Typesetter> typesetter_;  // from the first caption on
  // What the texture holds, and its place in that frame.
  std::string caption_;
  Size frame_;
  Region region_;
  PictureTexture texture_;
  std::string missing_;  // the characters that were last complained of
};

}  // namespace mandelscope::ui
