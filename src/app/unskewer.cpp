#include "app/unskewer.hpp"

#include <glm/matrix.hpp>

#include "model/situation.hpp"
#include "orbit/unskew.hpp"

namespace mandelscope {

void Unskewer::unskew() {
  jobs_.cancel(Job::Kind::Search);
  start(Job::Kind::Search, [this](const glm::dmat2& transform) {
    Scene scene = explorer_.scene();
    scene.view.transform = transform;
    explorer_.go_to(scene);
  });
}

void Unskewer::follow(glm::dvec2 anchor) {
  constexpr double kOctavesApart = 1;  // the skew changes little within one
  constexpr double kLeastRatio = 1.3;  // smaller changes would only make the picture wobble
  const Scene& scene = explorer_.scene();
  const double octave = scene.view.zoom.log2_abs();
  if (jobs_.has(Job::Kind::Background) || recurrence_of(scene.fractal)->is_conformal ||
      !as_lines(scene.fractal))
    return;
  if (measured_octave_ && std::abs(octave - *measured_octave_) < kOctavesApart) return;
  start(Job::Kind::Background, [this, anchor](const glm::dmat2& transform) {
    if (stretch_of(glm::inverse(explorer_.scene().view.transform) * transform).ratio >= kLeastRatio)
      explorer_.restretch(transform, anchor);
  });
}

void Unskewer::start(Job::Kind kind, Receiver receive) {
  constexpr double kStaleOctaves = 8;  // a result for a view further away is dropped
  const Scene& scene = explorer_.scene();
  measured_octave_ = scene.view.zoom.log2_abs();
  const auto finish = [this, scene, receive = std::move(receive)](const glm::dmat2& transform) {
    const Scene& now = explorer_.scene();
    if (now.fractal != scene.fractal || is_mirrored(now.view.transform) != is_mirrored(transform) ||
        !are_near(now.view, scene.view, explorer_.size(), kStaleOctaves))
      return;
    receive(transform);
  };
  jobs_.start(kind, "Unskewing", [scene, limit = view_.search_limit(), finish](const Progress& progress) {
    const glm::dmat2 transform =
        unskewed_transform(required_lines(scene.fractal, "unskewing"), scene.view, limit, progress);
    check_limits({.view = {.transform = transform}});
    return [finish, transform] { finish(transform); };
  });
}

}  // namespace mandelscope
