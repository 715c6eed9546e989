#include "app/view/tour_player.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace mandelscope::app {

void TourPlayer::set_tour(scene::Tour tour) {
  constexpr std::size_t kMostUndone = 100;
  if (tour.stops.empty() ? !timeline_ : timeline_ && tour == timeline_->tour()) return;
  auto timeline = tour.stops.empty() ? nullptr : std::make_shared<const tour::Timeline>(std::move(tour));
  if (earlier_.size() == kMostUndone) earlier_.erase(earlier_.begin());
  earlier_.push_back(timeline_);
  take(std::move(timeline));
}

void TourPlayer::add_stop(const scene::Scene& scene, std::string name) {
  scene::Tour longer = tour();
  scene::TourStop& stop = longer.stops.emplace_back();
  stop.scene = scene;
  stop.name = std::move(name);
  set_tour(std::move(longer));
}

void TourPlayer::undo() {
  if (!can_undo()) return;
  take(earlier_.back());
  earlier_.pop_back();
}

// The picture stays as it is: the user may be about to add it as a stop.
void TourPlayer::take(std::shared_ptr<const tour::Timeline> timeline) {
  pause();
  moment_.reset();
  if (on_edit) on_edit(tour(), timeline ? timeline->tour() : scene::Tour());
  timeline_ = std::move(timeline);
  seconds_ = std::min(seconds_, timeline_ ? timeline_->seconds() : 0);
}

void TourPlayer::seek(double seconds) {
  if (!timeline_) return;
  seconds_ = std::clamp(seconds, 0.0, timeline_->seconds());
  is_playing_ = false;
  show();
}

void TourPlayer::play() {
  if (!timeline_) throw InputError("The tour has no stops yet. Ctrl+T adds this view.");
  seek(seconds_ < timeline_->seconds() ? seconds_ : 0);
  is_playing_ = true;
}

void TourPlayer::pause() {
  if (is_playing()) seek(seconds_);
}

void TourPlayer::advance(double seconds) {
  constexpr double kLongestStep = 0.25;  // the first one may follow a long rest
  typed_caption_.reset();
  is_playing_ = is_playing();
  if (!is_playing_) return;
  seconds_ = std::min(seconds_ + std::min(seconds, kLongestStep), timeline_->seconds());
  is_playing_ = seconds_ < timeline_->seconds();
  show();
}

tour::ShownCaption TourPlayer::caption() const {
  if (typed_caption_) return {*typed_caption_, 1};
  return moment() != nullptr ? timeline_->caption_at(seconds_) : tour::ShownCaption();
}

void TourPlayer::show() {
  const scene::Scene& now = moment_.emplace(timeline_->at(seconds_)).scene;
  explorer_.follow(is_playing_ ? scene_ahead_of(now) : now, now.view);
}

// A picture takes a moment to draw, so it is asked for where the screen will then be. On the way out it must
// also reach the screen's edges until the next one comes.
scene::Scene TourPlayer::scene_ahead_of(const scene::Scene& now) const {
  constexpr double kLeadSeconds = 0.05;  // about the time of a preview
  constexpr double kOutwardLeadSeconds = 0.3;
  constexpr double kMostOctaves = 1.5;  // a picture further away would not fit the screen
  for (const double lead : {kOutwardLeadSeconds, kLeadSeconds}) {
    scene::Scene soon = timeline_->at(seconds_ + lead).scene;
    const bool is_wider = soon.view.zoom.log2_abs() < now.view.zoom.log2_abs();
    if ((is_wider || lead == kLeadSeconds) && soon.fractal == now.fractal &&
        tour::obstacles_between(now, soon).empty() &&
        scene::are_near(now.view, soon.view, explorer_.size(), kMostOctaves)) {
      return soon;
    }
  }
  return now;
}

void move_stop(scene::Tour& tour, std::size_t from, std::size_t to) {
  scene::TourStop stop = tour.stops.at(from);
  tour.stops.erase(tour.stops.begin() + static_cast<std::ptrdiff_t>(from));
  tour.stops.insert(tour.stops.begin() + static_cast<std::ptrdiff_t>(to), std::move(stop));
}

}  // namespace mandelscope::app
