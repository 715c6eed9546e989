#pragma once

#include <imgui.h>

#include <cstddef>
#include <list>
#include <memory>
#include <optional>
#include <utility>

#include "ui/dialogs/place_shelf.hpp"
#include "ui/panels/draft_list.hpp"

namespace mandelscope::ui {

// The tour's stops and times, and the controls that play it.
class TourPanel {
 public:
  // Each opens a dialog.
  struct Requests {
    std::function<void()> open, save, make_video;
  };

  TourPanel(app::TourPlayer& player, const app::Explorer& explorer, PlaceShelf& places, DraftList& draft_list,
            app::Jobs& jobs, app::Messages& messages, const gl::Api& api, Requests requests)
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
    scene::Scene scene;
    PictureTexture texture;  // empty until it is drawn, and if it cannot be
  };

  void draw_controls();
  void draw_scrubber(const tour::Timeline& timeline);
  void draw_adders();
  void draw_stops(const tour::Timeline& timeline);
  void draw_row(const tour::Timeline& timeline, std::size_t index);
  void draw_editor(const tour::Timeline& timeline, std::size_t index);
  void draw_caption_field(std::string& caption);
  void draw_time_field(const char* label, std::optional<double>& seconds, double automatic, double least,
                       const char* hint, const char* automatic_hint);
  void draw_files();
  void draw_guided_tours();
  // Call it after each field.
  void note_field() { is_editing_ |= ImGui::IsItemActive(); }
  void commit();
  const PictureTexture* thumbnail_for(const scene::Scene& scene);

  app::TourPlayer& player_;
  const app::Explorer& explorer_;
  PlaceShelf& places_;
  DraftList& draft_list_;
  app::Jobs& jobs_;
  app::Messages& messages_;
  const gl::Api& api_;
  Requests requests_;
  // The fields change a copy, which becomes the tour when the user lets go: one step to undo.
  scene::Tour draft_;
  std::shared_ptr<const tour::Timeline> drafted_from_;
  bool is_editing_ = false;  // in this frame: a field is held, or its value cannot be taken
  std::optional<std::size_t> chosen_;
  std::optional<std::pair<std::size_t, std::size_t>> move_;  // from and to, once the list is drawn
  std::optional<std::size_t> removal_;
  std::list<Thumbnail> thumbnails_;
  bool is_drawing_thumbnail_ = false;
};

}  // namespace mandelscope::ui
