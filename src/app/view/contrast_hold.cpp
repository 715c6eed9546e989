#include "app/view/contrast_hold.hpp"

namespace mandelscope::app {

void ContrastHold::update(Explorer& explorer, const LiveView& view) {
  constexpr double kPlacingOctaves = 5;  // as far as the smallest crop; a view beyond is another picture
  if (!std::exchange(is_held_, false)) return origin_.reset();
  const scene::Scene& scene = explorer.scene();
  if (scene::recorded_contrast(scene)) {
    if (!origin_ || scene::recorded_contrast(*origin_) != scene::recorded_contrast(scene)) origin_ = scene;
    return;
  }
  std::optional<scene::Contrast> contrast;
  if (origin_ && scene::are_near(origin_->view, scene.view, explorer.size(), kPlacingOctaves)) {
    scene::Scene moved_back = scene;
    moved_back.view = origin_->view;
    moved_back.contrast_record = origin_->contrast_record;
    contrast = scene::recorded_contrast(moved_back);
  }
  if (!contrast) {
    origin_.reset();
    contrast = view.final_contrast(scene);
  }
  if (!contrast) return;
  explorer.record_contrast(*contrast);
  if (!origin_) origin_ = scene;
}

}  // namespace mandelscope::app
