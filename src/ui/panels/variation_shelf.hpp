#pragma once

#include <random>

#include "app/studio.hpp"
#include "app/view/live_view.hpp"
#include "ui/widgets/place_card.hpp"

namespace mandelscope::ui {

// Miniatures of the view in looks near the present one. Choosing one gives variations of that.
class VariationShelf {
 public:
  VariationShelf(app::Explorer& explorer, app::LiveView& view, app::Studio& studio, const gl::Api& api)
      : explorer_(explorer), view_(view), studio_(studio), api_(api) {}

  void draw();

 private:
  void vary();

  app::Explorer& explorer_;
  app::LiveView& view_;
  app::Studio& studio_;
  const gl::Api& api_;
  double strength_ = 0.5;
  std::uint32_t seed_ = std::random_device()();
  scene::Look original_;
  std::shared_ptr<const std::vector<scene::Look>> looks_;  // of the original
  std::vector<PlaceCard> cards_;
};

}  // namespace mandelscope::ui
