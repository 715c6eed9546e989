#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <optional>
#include <utility>

#include "ui/draft_list.hpp"
#include "ui/place_shelf.hpp"

namespace mandelscope {

// The tour's stops and times, and the controls that play it.
class TourPanel {
 public:
  // Each opens a dialog.
  struct Requests {
    std::function<void()> open, save, make_video;
  };

  TourPanel(TourPlayer& player, const Explorer& explorer, PlaceShelf& places, DraftList& draft_list,
            Jobs& jobs, Messages& messages, const gl::Api& api, Requests requests)
      : player_(player),
        explorer_(explorer),
        places_(places),
        draft_list_(draft_list),
        jobs_(jobs),
        messages_(messages),
        api_(api),
        requests_(std::move(requests)) {}

  void draw();

 private:
  struct Thumbnail {
    Scene scene;
    PictureTexture texture;  // empty until it is drawn, and if it cannot be
  };

  void draw_controls();
  void draw_scrubber(const Timeline& timeline);
  void draw_adders();
  void draw_stops(const Timeline& timeline);
  void draw_row(const Timeline& timeline, std::size_t index);
  void draw_editor(const Timeline& timeline, std::size_t index);
  void draw_files();
  const PictureTexture* thumbnail_for(const Scene& scene);

  TourPlayer& player_;
  const Explorer& explorer_;
  PlaceShelf& places_;
  DraftList& draft_list_;
  Jobs& jobs_;
  Messages& messages_;
  const gl::Api& api_;
  Requests requests_;
  // The fields change a copy, which becomes the tour when the user lets go: one step to undo.
  Tour draft_;
  std::shared_ptr<const Timeline> drafted_from_;
  std::optional<std::size_t> chosen_;
  std::optional<std::pair<std::size_t, std::size_t>> move_;  // from and to, once the list is drawn
  std::optional<std::size_t> removal_;
  std::list<Thumbnail> thumbnails_;
  bool is_drawing_thumbnail_ = false;
};

}  // namespace mandelscope
