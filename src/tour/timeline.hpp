#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tour/captions.hpp"
#include "tour/leg.hpp"

namespace mandelscope::tour {

// What a tour shows at one time. The looks stand still: their animation, and the colours' travel, are already
// in their offsets.
struct Moment {
  scene::Scene scene;
  std::optional<scene::Scene> incoming;  // during a cross-fade
  double fade = 0;                       // the share of `incoming` in the picture
  std::size_t stop = 0;                  // the one that the view rests at, dives to or climbs from
};

// A span of time in which the picture changes in one way. In any kind, the look, the rotation and the stretch
// may change too, and in a Glide or a Morph a fixed iteration limit.
struct Shot {
  enum class Kind {
    Hold,   // the stop's view and fractal
    Dive,   // in or out, never both, with the stop's centre in the middle, and its fractal
    Glide,  // in or out while it pans, over the stop's fractal; at most five octaves
    Morph,  // another fractal at every moment
    Fade,   // two scenes at every moment
  };

  Kind kind = Kind::Hold;
  double begin = 0;  // in seconds
  double end = 0;
  std::size_t stop = 0;  // as in a Moment
};

struct ShownCaption {
  std::string_view text;  // empty for none; it lasts as long as its Timeline
  double opacity = 0;
};

// The seconds of a hold that is automatic.
double natural_hold(const scene::Tour& tour, std::size_t stop);

// A tour laid out in time. Each leg runs at a steady apparent speed, and eases in and out where it rests.
// Immutable, so any thread may use it.
class Timeline {
 public:
  // Throws as check_tour does.
  explicit Timeline(scene::Tour tour);

  const scene::Tour& tour() const { return tour_; }
  double seconds() const { return times_.back().departure; }
  double arrival(std::size_t stop) const { return times_[stop].arrival; }
  double departure(std::size_t stop) const { return times_[stop].departure; }
  // The end of the cross-fade on the way to a stop, if there is one.
  double fade_end(std::size_t stop) const { return times_[stop].fade_ends; }
  // The way to a stop, from 1.
  const Leg& leg_to(std::size_t stop) const { return legs_[stop - 1]; }
  // In order, from 0 to seconds() without a gap. None is empty, unless the tour takes no time.
  std::span<const Shot> shots() const { return shots_; }
  // A sentence for each cross-fade, which says why there is one, for each caption that is gone before it can
  // be read, and for colour travel that has no effect.
  std::vector<std::string> notes() const;

  // At a stop's time, its scene with every digit. Its only work on long numbers is an addition.
  Moment at(double seconds) const;
  ShownCaption caption_at(double seconds) const;

 private:
  struct Times : Stay {
    double speed = 0;        // as it passes the stop, in octaves a second
    double fade_begins = 0;  // on the way to the stop
    double fade_ends = 0;
  };

  void set_times();
  void set_speeds();
  void add_shots(std::size_t stop);
  double share_at(std::size_t stop, double seconds) const;
  double time_of(std::size_t stop, double share) const;
  double colour_travel(std::size_t stop, double share) const;
  double animation_turns(std::size_t stop, double share, double seconds) const;

  scene::Tour tour_;
  std::vector<Leg> legs_;
  std::vector<Times> times_;
  std::vector<Shot> shots_;
  std::vector<CaptionSpan> captions_;
};

}  // namespace mandelscope::tour
