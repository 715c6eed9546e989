#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/view/explorer.hpp"
#include "tour/timeline.hpp"

namespace mandelscope::app {

// The window's tour, and its playing. It leads the explorer until the user moves or changes the scene; all of
// that is one step of the explorer's history. Changes to the tour have a history of their own.
class TourPlayer {
 public:
  TourPlayer(Explorer& explorer, std::shared_ptr<const tour::Timeline> timeline)
      : explorer_(explorer), timeline_(std::move(timeline)) {}

  // Null while there is no stop. Every change of the tour makes a new one.
  const std::shared_ptr<const tour::Timeline>& timeline() const { return timeline_; }
  scene::Tour tour() const { return timeline_ ? timeline_->tour() : scene::Tour(); }

  // Both throw as check_tour does, and then change nothing. The tour may have no stops.
  void set_tour(scene::Tour tour);
  void add_stop(const scene::Scene& scene, std::string name = {});
  bool can_undo() const { return !earlier_.empty(); }
  void undo();
  // Is told of each of those changes.
  std::function<void(const scene::Tour& before, const scene::Tour& after)> on_edit;

  double seconds() const { return seconds_; }
  // Shows that moment, at rest.
  void seek(double seconds);
  // Plays on, or from the start if the tour is at its end.
  void play();
  void pause();
  void toggle() { is_playing() ? pause() : play(); }
  bool is_playing() const { return is_playing_ && explorer_.is_led(); }
  // Once a frame, after the explorer's.
  void advance(double seconds);
  // What is on screen, unless the user has taken over.
  const tour::Moment* moment() const { return moment_ && explorer_.is_led() ? &*moment_ : nullptr; }
  // The one that is being typed, or else that of the moment.
  tour::ShownCaption caption() const;
  // Shows it until the next `advance`.
  void preview_caption(std::string typed) { typed_caption_ = std::move(typed); }

 private:
  void take(std::shared_ptr<const tour::Timeline> timeline);
  void show();
  scene::Scene scene_ahead_of(const scene::Scene& now) const;

  Explorer& explorer_;
  std::shared_ptr<const tour::Timeline> timeline_;
  std::vector<std::shared_ptr<const tour::Timeline>> earlier_;
  double seconds_ = 0;
  bool is_playing_ = false;
  std::optional<tour::Moment> moment_;
  std::optional<std::string> typed_caption_;
};

// Takes a stop out of the order, and puts it back at another place.
void move_stop(scene::Tour& tour, std::size_t from, std::size_t to);

}  // namespace mandelscope::app
