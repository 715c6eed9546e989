#include "app/view/cross_fade.hpp"

#include <algorithm>

namespace mandelscope::app {
namespace {

// Whether the view shows a picture that can move to that scene without a cross-fade.
bool depicts(const LiveView& view, const scene::Scene& scene) {
  return std::ranges::any_of(view.composition().parts, [&](const viewport::Composition::Part& part) {
    return tour::obstacles_between(part.picture->scene(), scene).empty();
  });
}

bool has_fade(const tour::Timeline& timeline) {
  return std::ranges::count(timeline.shots(), tour::Shot::Kind::Fade, &tour::Shot::kind) > 0;
}

}  // namespace

void CrossFade::update(const TourPlayer& player, const LiveView& main, viewport::DrawRequest request,
                       Messages& messages) {
  const tour::Moment* moment = player.moment();
  const devices::EngineOptions& engine = main.status().engine;
  if (moment != nullptr && main.status().is_open && has_fade(*player.timeline())) {
    view_.use_engine(engine);
  }
  if (!view_) return;
  // Without a second engine, the fade is a cut.
  messages.attempt([&] { view_->receive(messages); });

  const bool fades = moment != nullptr && moment->incoming;
  // After the fade it stays on top, until the window's own viewport has caught up.
  const bool hands_over = moment != nullptr && !fades && opacity_ > 0 && !depicts(main, request.scene);
  const bool was_drawing = std::exchange(is_drawing_, fades || hands_over);
  opacity_ = 0;
  if (!is_drawing_) {
    if (was_drawing) view_->halt();
    return;
  }
  if (!was_drawing) view_->resume();
  const scene::Scene& scene = moment->incoming ? *moment->incoming : moment->scene;
  request.scene = main.drawable(scene);
  view_->update(request, scene.view);
  if (depicts(*view_, request.scene)) opacity_ = fades ? moment->fade : 1;
}

}  // namespace mandelscope::app
