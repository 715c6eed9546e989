#include "app/contrast_hold.hpp"

namespace mandelscope {

void ContrastHold::update(Explorer& explorer, const LiveView& view) {
  constexpr double kPlacingOctaves = 5;  // as far as the smallest crop; a view beyond is another picture
  if (!std::exchange(is_held_, false)) return origin_.reset();
  const Scene& scene = explorer.scene();
  if (recorded_contrast(scene)) {
    if (!origin_ || recorded_contrast(*origin_) != recorded_contrast(scene)) origin_ = scene;
    return;
  }
  std::optional<Contrast> contrast;
  if (origin_ && are_near(origin_->view, scene.view, explorer.size(), kPlacingOctaves)) {
    Scene moved_back = scene;
    moved_back.view = origin_->view;
    moved_back.contrast_record = origin_->contrast_record;
    contrast = recorded_contrast(moved_back);
  }
  if (!contrast) {
    origin_.reset();
    contrast = view.final_contrast(scene);
  }
  if (!contrast) return;
  explorer.record_contrast(*contrast);
  if (!origin_) origin_ = scene;
}

}  // namespace mandelscope
