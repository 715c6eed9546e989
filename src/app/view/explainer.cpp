#include "app/view/explainer.hpp"

namespace mandelscope::app {

explain::OrbitQuestion Explainer::question_at(glm::dvec2 position, double seconds) const {
  const scene::Scene& scene = explorer_.scene();
  const scene::Scene shown{
      .view = explorer_.shown_view(), .fractal = scene.fractal, .iterations = scene.iterations};
  return {shown, explorer_.size(), scene::point_at(explorer_.shown_view(), explorer_.size(), position),
          explain::steps_to_follow(view_.status().limit), seconds};
}

void Explainer::update(std::optional<glm::dvec2> cursor) {
  // Unless orbits were asked for, the read-out must not take a core from the picture, nor keep it busy at
  // rest.
  constexpr double kSecondsUnasked = 0.25;
  constexpr double kSecondsAsked = 1;
  constexpr double kDeepestOctave = 40'000;  // beyond, a glance would see too few steps to tell anything
  const bool is_still = !explorer_.is_moving() && !(explorer_.is_led() && view_.is_busy());
  if (cursor && is_still && explorer_.shown_view().zoom.log2_abs() < kDeepestOctave &&
      (follows_cursor() || !view_.is_busy())) {
    hovered_.ask(question_at(*cursor, follows_cursor() ? kSecondsAsked : kSecondsUnasked));
  } else {
    hovered_.forget();
  }
  update_pin();
  update_periods();
}

// The pin stays while a parameter or a Julia constant changes, so that its orbit can be watched.
void Explainer::update_pin() {
  if (!pin_) return;
  const catalogue::Fractal& fractal = explorer_.scene().fractal;
  const catalogue::Fractal& before = pin_->scene.fractal;
  const bool is_same_plane =
      fractal.julia.has_value() == before.julia.has_value() && fractal.formula.has_text_of(before.formula);
  if (!is_same_plane || !follows_cursor()) return unpin();
  pin_->scene.fractal = fractal;
  pinned_.ask(*pin_);
}

void Explainer::update_periods() {
  constexpr double kSearchSeconds = 2;
  const scene::Scene& scene = explorer_.scene();
  if (!settings_.shows_periods || (periods_.answered() && periods_.answered()->fractal != scene.fractal))
    periods_.forget();
  const std::optional<std::uint64_t> limit = view_.final_limit();
  if (settings_.shows_periods && limit && !explorer_.is_moving())
    periods_.ask({scene.fractal, scene.view, explorer_.size(), *limit, kSearchSeconds});
}

void Explainer::pin(glm::dvec2 position) {
  constexpr double kSeconds = 30;
  unpin();
  pin_ = question_at(position, kSeconds);
}

void Explainer::unpin() {
  pin_.reset();
  step_.reset();
  pinned_.forget();
}

explain::Overlays Explainer::overlays() const {
  return {.axes = settings_.shows_axes,
          .scale_bar = settings_.shows_scale_bar,
          .map = settings_.shows_map,
          .periods = settings_.shows_periods && explain::has_periods(explorer_.scene().fractal),
          .orbit = pin_ ? std::optional(pin_->point) : std::nullopt,
          .orbit_step = step_};
}

explain::Findings Explainer::findings(bool with_cursor) const {
  explain::Findings findings{.orbit = pin_                              ? pinned()
                                      : with_cursor && follows_cursor() ? hovered()
                                                                        : nullptr};
  if (periods_.answer()) findings.periods = *periods_.answer();
  return findings;
}

}  // namespace mandelscope::app
