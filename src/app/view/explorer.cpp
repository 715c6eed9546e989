#include "app/view/explorer.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "app/view/easing.hpp"
#include "scene/buddhabrot_limits.hpp"
#include "scene/view/navigation.hpp"
#include "scene/whole_set.hpp"

namespace mandelscope::app {
namespace {

constexpr double kEaseSeconds = 0.055;  // smooths a notch of the wheel without feeling late
constexpr double kWheelPause = 0.5;     // seconds of rest that end a step to undo
constexpr double kLongestFrame = 0.1;   // a stall must not become a leap
constexpr double kUsualFrame = 1.0 / 60;
constexpr double kEasedOctaves = 10;  // a longer way is a jump

bool contains(const scene::View& view, Size size, const DecimalComplex& point) {
  const glm::dvec2 offset = glm::abs(scene::position_of(view, size, point) - scene::centre_of(size));
  return offset.x <= size.width / 2.0 && offset.y <= size.height / 2.0;
}

double octaves_left(const scene::Scene& scene) {
  return scene.buddhabrot ? std::log2(scene::Buddhabrot::kMaxZoom / scene.view.zoom.to_double()) : HUGE_VAL;
}

// How far the corners of the picture move from one view to the other.
double pixels_apart(const scene::View& from, const scene::View& to, Size size) {
  const scene::PositionMap map = scene::position_map(from, size, to, size);
  const glm::dvec2 far_corner(size.width, size.height);
  return std::max({glm::length(map.shift), glm::distance(map(far_corner), far_corner),
                   glm::radians(std::abs(to.tilt - from.tilt)) * size.height});
}

}  // namespace

void Explorer::advance(double seconds, const Thrust& thrust, const AutopilotInput& input) {
  remember_buddhabrot();
  seconds_since_wheel_ += seconds;
  // After a rest, the time since the last frame says nothing about motion that has only just begun.
  seconds = is_moving() ? std::min(seconds, kLongestFrame) : kUsualFrame;
  apply(thrust, seconds);
  if (flight_) fly(seconds);
  if (autopilot_) scene_.view = autopilot_->steer(scene_.view, size_, input.detail, input.blur, seconds);
  if (octaves_left(scene_) < 0) {
    scene_ = scene::within_buddhabrot_limits(scene_);
    stop();
  }
  ease(seconds);
}

bool Explorer::is_moving() const {
  return flight_ || autopilot_ || !speed_.is_idle() || shown_ != scene_.view;
}

void Explorer::apply(const Thrust& thrust, double seconds) {
  constexpr double kOctavesPerSecond = 2.2;
  constexpr double kScreensPerSecond = 0.9;
  constexpr double kDegreesPerSecond = 60;
  constexpr double kStandstill = 0.03;  // of full speed; easing alone would never reach zero
  constexpr double kStartSeconds = 0.12;
  constexpr double kStopSeconds = 0.06;  // quicker, so that the view does not overshoot
  if (!thrust.is_idle()) begin(Gesture::Held);
  if (thrust.zoom != 0) speed_.anchor = thrust.anchor;
  const double share = approach_share(seconds, thrust.is_idle() ? kStopSeconds : kStartSeconds);
  speed_.pan += (thrust.pan - speed_.pan) * share;
  speed_.zoom += (thrust.zoom - speed_.zoom) * share;
  speed_.turn += (thrust.turn - speed_.turn) * share;
  if (thrust.is_idle() &&
      glm::length(speed_.pan) + std::abs(speed_.zoom) + std::abs(speed_.turn) < kStandstill) {
    speed_ = {};
  }

  // Whole pixels let the viewport keep its samples.
  unspent_pan_ -= speed_.pan * (kScreensPerSecond * size_.height * seconds);
  const glm::dvec2 pan = glm::round(unspent_pan_);
  unspent_pan_ -= pan;
  scene::View& view = scene_.view;
  view = scene::pushed(view, size_, pan);
  if (speed_.zoom != 0) zoom_by(speed_.anchor, speed_.zoom * kOctavesPerSecond * seconds);
  if (speed_.turn != 0)
    view =
        scene::with_rotation(view, scene::rotation_degrees(view) + speed_.turn * kDegreesPerSecond * seconds);
}

void Explorer::fly(double seconds) {
  flight_->share += seconds / flight_->seconds;
  scene_.view = flight_->path.at(glm::smoothstep(0.0, 1.0, flight_->share));
  if (flight_->share >= 1) flight_.reset();
}

void Explorer::ease(double seconds) {
  constexpr double kArrivedPixels = 0.5;  // a smaller move cannot be seen
  if (shown_ == scene_.view) return;
  shown_ = scene::CameraPath(shown_, scene_.view, size_).at(approach_share(seconds, kEaseSeconds));
  if (pixels_apart(shown_, scene_.view, size_) < kArrivedPixels) finish_easing();
}

glm::dvec2 Explorer::zoom_anchor(glm::dvec2 aim) const {
  return locks_zoom_ ? scene::centre_of(size_) : scene::grip_at(scene_.view, size_, aim);
}

// A view that is left half tilted may look flat, and yet be a landscape.
void Explorer::finish_tilting() {
  if (flight_) scene_.view.tilt = flight_->path.at(1).tilt;
}

void Explorer::zoom_by(glm::dvec2 aim, double octaves) {
  const double left = octaves_left(scene_);
  if (left <= 0 && octaves > 0) return;
  scene_.view = scene::zoomed(scene_.view, size_, zoom_anchor(aim), std::min(octaves, left));
  if (octaves >= left) scene_.view.zoom = Decimal::from_double(scene::Buddhabrot::kMaxZoom);
}

void Explorer::begin(Gesture gesture) {
  finish_tilting();
  const bool paused = gesture == Gesture::Wheel && seconds_since_wheel_ > kWheelPause;
  if (gesture != gesture_ || gesture == Gesture::None || paused) history_.record(scene_);
  gesture_ = gesture;
  if (gesture != Gesture::Adjust) stop();
}

void Explorer::end_gesture() {
  if (gesture_ != Gesture::Wheel && !is_led()) gesture_ = Gesture::None;
}

void Explorer::scroll(glm::dvec2 anchor, double notches, double sideways_pixels) {
  begin(Gesture::Wheel);
  seconds_since_wheel_ = 0;
  scene_.view = scene::pushed(scene_.view, size_, {std::round(sideways_pixels), 0});
  zoom_by(anchor, notches * kOctavesPerNotch);
}

void Explorer::drag(glm::dvec2 pixels, std::optional<glm::dvec2> cursor) {
  begin(Gesture::Held);
  const auto moved = [&](const scene::View& view) {
    return cursor ? scene::dragged(view, size_, *cursor - pixels, *cursor)
                  : scene::pushed(view, size_, pixels);
  };
  const bool has_arrived = shown_ == scene_.view;
  scene_.view = moved(scene_.view);
  shown_ = has_arrived ? scene_.view : moved(shown_);
}

void Explorer::drag_julia_constant(glm::dvec2 pixels) {
  if (!scene_.fractal.julia) return;
  scene::View around = scene_.view;
  around.centre = *scene_.fractal.julia;
  drag_julia_constant_to(scene::panned(around, size_, -pixels).centre);
}

void Explorer::drag_julia_constant_to(const DecimalComplex& constant) {
  begin(Gesture::Held);
  scene_.fractal.julia = constant;
}

std::optional<glm::dvec2> Explorer::julia_handle() const {
  if (!scene_.fractal.julia || !contains(shown_, size_, *scene_.fractal.julia)) return std::nullopt;
  return scene::position_of(shown_, size_, *scene_.fractal.julia);
}

bool Explorer::is_on_julia_handle(glm::dvec2 position) const {
  constexpr double kLeastReach = 8;         // pixels
  constexpr double kReachesPerHeight = 70;  // the handle is drawn larger on a dense screen
  const std::optional<glm::dvec2> handle = julia_handle();
  return handle &&
         glm::distance(*handle, position) <= std::max(kLeastReach, size_.height / kReachesPerHeight);
}

void Explorer::turn(double degrees) {
  begin(Gesture::Held);
  scene_.view =
      scene::with_rotation(scene_.view, scene::rotation_degrees(scene_.view) +
                                            (scene::is_mirrored(scene_.view.transform) ? -degrees : degrees));
  finish_easing();
}

void Explorer::tilt(double degrees) {
  begin(Gesture::Held);
  scene_.view.tilt = std::clamp(scene_.view.tilt + degrees, kLeastTilt, scene::kMaxTilt);
  finish_easing();
}

void Explorer::toggle_landscape() {
  constexpr double kSeconds = 0.9;
  begin(Gesture::None);
  scene_.view.warp = {};
  scene_.buddhabrot.reset();
  finish_easing();
  scene::View goal = scene_.view;
  goal.tilt = goal.tilt > 0 ? 0 : kUsualTilt;
  flight_ = Flight{{scene_.view, goal, size_}, kSeconds};
}

void Explorer::stretch(glm::dvec2 from, glm::dvec2 to) {
  constexpr double kLeastPixels = 8;  // from the middle, where every step would be a large factor

  const glm::dvec2 before = from - scene::centre_of(size_);
  const glm::dvec2 after = to - scene::centre_of(size_);
  if (std::min(glm::length(before), glm::length(after)) < kLeastPixels) return;
  const glm::dmat2 stretched =
      scene_.view.transform * scene::stretch_matrix(std::log2(glm::length(before) / glm::length(after)),
                                                    -glm::degrees(std::atan2(after.y, after.x)));
  if (scene::stretch_of(stretched).ratio > kHighestStretch) return;
  begin(Gesture::Held);
  scene_.view.transform = stretched;
  finish_easing();
}

void Explorer::restretch(const glm::dmat2& transform, glm::dvec2 anchor) {
  if (flight_) return;
  const glm::dvec2 up(1, -1);
  const glm::dvec2 offset = scene::grip_at(scene_.view, size_, anchor) - scene::centre_of(size_);
  const glm::dvec2 moved = up * (glm::inverse(transform) * (scene_.view.transform * (up * offset)));
  scene_.view.transform = transform;
  scene_.view = scene::panned(scene_.view, size_, offset - moved);
}

void Explorer::adjust(const scene::Scene& scene) {
  if (scene == scene_) return;
  const bool moves = scene.view != scene_.view;
  if (moves) scene::check_limits({.view = {.transform = scene.view.transform}});
  if (on_edit) on_edit(scene_, scene);
  begin(Gesture::Adjust);
  scene_ = scene::within_buddhabrot_limits(scene);
  if (!moves) return;
  stop();
  finish_easing();
}

void Explorer::go_to(const scene::Scene& scene) {
  if (scene == scene_) return;
  history_.record(scene_);
  arrive(scene);
}

void Explorer::edit(const scene::Scene& scene) {
  if (on_edit) on_edit(scene_, scene);
  go_to(scene);
}

scene::Scene Explorer::in_present_look(scene::Scene scene) const {
  scene.look = scene.view == scene_.view ? scene_.look : scene::carried(scene_.look);
  return scene;
}

void Explorer::travel(scene::Scene (History::*step)(const scene::Scene&)) {
  scene::Scene reached = (history_.*step)(scene_);
  if (!keeps_look_) return arrive(reached);
  for (scene::Scene before = scene_; reached != before && in_present_look(reached) == scene_;)
    before = std::exchange(reached, (history_.*step)(reached));
  arrive(in_present_look(reached));
}

void Explorer::arrive(const scene::Scene& scene) {
  gesture_ = Gesture::None;
  if (scene.view != scene_.view || scene.fractal != scene_.fractal) {
    stop();
    speed_ = {};
  }
  const bool eases = scene.fractal == scene_.fractal && scene.view.warp == shown_.warp &&
                     scene::is_mirrored(scene.view.transform) == scene::is_mirrored(shown_.transform) &&
                     scene::are_near(shown_, scene.view, size_, kEasedOctaves);
  scene_ = scene::within_buddhabrot_limits(scene);
  if (!eases) finish_easing();
}

void Explorer::fly_to(const scene::View& place) {
  constexpr double kLongestFlight = 400;        // octaves; of a longer one only the end is flown
  constexpr double kFlownOctavesPerSecond = 8;  // after one second for starting and stopping
  constexpr double kLongestSeconds = 8;
  begin(Gesture::None);
  const scene::View view = scene::within_buddhabrot_limits(
                               {.view = scene::seen_as(place, scene_.view), .buddhabrot = scene_.buddhabrot})
                               .view;
  const double octaves = view.zoom.log2_abs() - scene_.view.zoom.log2_abs();
  if (!scene::are_near(scene_.view, view, size_, kLongestFlight)) {
    scene_.view = scene::zoomed(view, size_, scene::centre_of(size_), -kEasedOctaves);
    finish_easing();
  }
  flight_ = Flight{{scene_.view, view, size_},
                   std::min(1 + std::abs(octaves) / kFlownOctavesPerSecond, kLongestSeconds)};
}

void Explorer::zoom_to_box(glm::dvec2 corner, glm::dvec2 opposite) {
  constexpr double kLeastShare = 1e-3;  // a box with no extent would zoom without end
  const glm::dvec2 share = glm::abs(opposite - corner) / glm::dvec2(size_.width, size_.height);
  scene::Scene scene = scene_;
  const glm::dvec2 middle = (corner + opposite) / 2.0;
  const double octaves = -std::log2(std::max({share.x, share.y, kLeastShare}));
  // An inversion would send a new centre to infinity.
  if (shown_.warp.form == scene::Form::Inversion) {
    scene.view = scene::zoomed(shown_, size_, scene::grip_at(shown_, size_, middle), octaves);
    return go_to(scene);
  }
  const glm::dvec2 in_flat_view =
      scene::flat_position_of(shown_, size_, scene::point_at(shown_, size_, middle));
  const double warped_octaves =
      scene::log2_pixel_size(shown_, size_) - scene::pixel_at(shown_, size_, middle).log2_size;
  scene.view =
      scene::panned(shown_, size_, scene::centre_of(size_) - (shown_.is_flat() ? middle : in_flat_view));
  scene.view = scene::zoomed(scene.view, size_, scene::centre_of(size_), octaves + warped_octaves);
  go_to(scene);
}

void Explorer::go_to_whole_set(scene::Scene scene) {
  scene.view = scene.buddhabrot ? scene::buddhabrot_home(scene.fractal, size_)
                                : scene::seen_as(scene::fitted_home(scene.fractal, size_), scene.view);
  whole_set_ = {scene.fractal, scene.view};
  go_to(scene);
}

void Explorer::resize(Size size) {
  if (std::exchange(size_, size) != size && whole_set_ == std::pair(scene_.fractal, scene_.view))
    fit_whole_set();
}

void Explorer::fit_whole_set() {
  scene::View home = scene::seen_as(catalogue::home_view(scene_.fractal), scene_.view);
  home.transform = scene_.view.transform;
  scene_.view = scene_.buddhabrot ? scene::buddhabrot_home(scene_.fractal, size_)
                                  : scene::fitted_home(scene_.fractal, home, size_);
  scene_.view.transform = home.transform;
  whole_set_ = {scene_.fractal, scene_.view};
  finish_easing();
}

void Explorer::toggle_julia(glm::dvec2 position) {
  scene::Scene scene = scene_;
  if (!scene_.fractal.julia) {
    scene.fractal.julia = scene::point_at(shown_, size_, position);
    julia_entrance_ = {scene.fractal, scene_.view};
    return go_to_whole_set(scene);
  }
  const bool came_in = julia_entrance_ && julia_entrance_->first == scene_.fractal;
  scene.view = came_in ? julia_entrance_->second : scene::View{*scene_.fractal.julia, Decimal::parse("10")};
  scene.view = scene::seen_as(scene.view, scene_.view);
  scene.fractal.julia.reset();
  if (!came_in) scene.view.transform = catalogue::home_view(scene.fractal).transform;
  go_to(scene);
}

void Explorer::remember_buddhabrot() {
  if (scene_.buddhabrot) last_buddhabrot_ = {*scene_.buddhabrot, scene_.iterations};
}

void Explorer::toggle_buddhabrot() {
  constexpr double kWholeSetZoom = 3;
  scene::Scene scene = scene_;
  if (scene_.buddhabrot) {
    remember_buddhabrot();
    scene.buddhabrot.reset();
    const bool has_stayed = whole_set_ == std::pair(scene_.fractal, scene_.view);
    if (before_buddhabrot_ && before_buddhabrot_->fractal == scene_.fractal) {
      scene.iterations = before_buddhabrot_->iterations;
      if (has_stayed) scene.view = before_buddhabrot_->view;
    }
    return go_to(scene);
  }
  std::tie(scene.buddhabrot, scene.iterations) = last_buddhabrot_;
  scene.view = scene::flattened(scene.view);
  const bool goes_home = scene.view.zoom.to_double() < kWholeSetZoom || octaves_left(scene) < 0;
  scene::check_buddhabrot(scene::within_buddhabrot_limits(scene));
  before_buddhabrot_ = scene_;
  goes_home ? go_to_whole_set(scene) : go_to(scene);
}

const Landmark* Explorer::landmark() const {
  constexpr double kOctavesOut = 3;
  const bool is_in_sight = landmark_ && landmark_->fractal == scene_.fractal && !scene_.buddhabrot &&
                           scene_.view.zoom.log2_abs() + kOctavesOut >
                               std::min(landmark_->start_zoom.log2_abs(), landmark_->view.zoom.log2_abs()) &&
                           contains(scene::flattened(scene_.view), size_, landmark_->view.centre);
  return is_in_sight ? &*landmark_ : nullptr;
}

void Explorer::follow(const scene::Scene& scene, const scene::View& shown) {
  begin(Gesture::Led);
  speed_ = {};
  scene_ = scene;
  shown_ = shown;
}

void Explorer::toggle_autopilot() {
  if (autopilot_) return autopilot_.reset();
  begin(Gesture::None);
  autopilot_.emplace();
}

std::optional<glm::dvec2> Explorer::heading() const {
  if (!autopilot_ && !flight_ && !locks_zoom_) return std::nullopt;
  const glm::dvec2 flat = autopilot_ ? autopilot_->heading(size_) : scene::centre_of(size_);
  if (scene_.view.is_flat()) return flat;
  const glm::dvec2 position =
      scene::position_of(scene_.view, size_, scene::flat_point_at(scene_.view, size_, flat));
  const glm::dvec2 nearest = glm::clamp(position, glm::dvec2(0.0), glm::dvec2(size_.width, size_.height));
  // What has left a kaleidoscope's wedge is near its point.
  return nearest != position && scene_.view.warp.form == scene::Form::Flat ? scene::centre_of(size_)
                                                                           : nearest;
}

bool Explorer::stop() {
  finish_tilting();
  const bool was_flying = flight_ || autopilot_;
  flight_.reset();
  autopilot_.reset();
  return was_flying;
}

}  // namespace mandelscope::app
