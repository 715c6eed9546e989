#include "app/view/unskewer.hpp"

#include <glm/matrix.hpp>

#include "deep/find/unskew.hpp"
#include "formula/catalogue/situation.hpp"

namespace mandelscope::app {

void Unskewer::unskew() {
  jobs_.cancel(Job::Kind::Search);
  start(Job::Kind::Search, [this](const glm::dmat2& transform) {
    scene::Scene scene = explorer_.scene();
    scene.view.transform = transform;
    explorer_.go_to(scene);
  });
}

void Unskewer::follow(glm::dvec2 anchor) {
  constexpr double kOctavesApart = 1;  // the skew changes little within one
  constexpr double kLeastRatio = 1.3;  // smaller changes would only make the picture wobble
  const scene::Scene& scene = explorer_.scene();
  const double octave = scene.view.zoom.log2_abs();
  const auto recurrence = catalogue::recurrence_of(scene.fractal);
  if (jobs_.has(Job::Kind::Background) || recurrence->is_conformal || !recurrence->can_be_perturbed()) return;
  if (measured_octave_ && std::abs(octave - *measured_octave_) < kOctavesApart) return;
  start(Job::Kind::Background, [this, anchor](const glm::dmat2& transform) {
    if (scene::stretch_of(glm::inverse(explorer_.scene().view.transform) * transform).ratio >= kLeastRatio)
      explorer_.restretch(transform, anchor);
  });
}

void Unskewer::start(Job::Kind kind, Receiver receive) {
  constexpr double kStaleOctaves = 8;  // a result for a view further away is dropped
  const scene::Scene& scene = explorer_.scene();
  measured_octave_ = scene.view.zoom.log2_abs();
  const auto finish = [this, scene, receive = std::move(receive)](const glm::dmat2& transform) {
    const scene::Scene& now = explorer_.scene();
    if (now.fractal != scene.fractal ||
        scene::is_mirrored(now.view.transform) != scene::is_mirrored(transform) ||
        !scene::are_near(now.view, scene.view, explorer_.size(), kStaleOctaves))
      return;
    receive(transform);
  };
  jobs_.start(kind, "Unskewing", [scene, limit = view_.search_limit(), finish](const Progress& progress) {
    const glm::dmat2 transform = deep::unskewed_transform(scene.fractal, scene.view, limit, progress);
    scene::check_limits({.view = {.transform = transform}});
    return [finish, transform] { finish(transform); };
  });
}

}  // namespace mandelscope::app
