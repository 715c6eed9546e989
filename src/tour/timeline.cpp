#include "tour/timeline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>
#include <tuple>
#include <utility>

namespace mandelscope::tour {
namespace {

constexpr double kRampSeconds = 2;
constexpr double kLongestRamp = 0.25;  // as a share of the leg's time
constexpr double kFadeOctaves = 2;
constexpr double kLeastFadeSeconds = 1.5;

// How steep the route is there: from 1, straight in, to -1, straight out.
double steepness(const Route& route, double share) {
  constexpr double kStep = 1e-6;
  const double first = std::min(share, 1 - kStep);
  return (route.log2_zoom(first + kStep) - route.log2_zoom(first)) / (kStep * route.octaves());
}

// The way that is gone after `time`, as the speed goes from `first` to `cruise` along a raised cosine.
double ramped_way(double time, double ramp, double first, double cruise) {
  if (time >= ramp) return (first - cruise) * ramp / 2 + cruise * time;
  const double radius = ramp / std::numbers::pi;
  return first * time + (cruise - first) * (time - radius * std::sin(time / radius)) / 2;
}

// A span of that length about a middle, moved or cut to lie within the bounds.
std::pair<double, double> span_about(double middle, double length, double least, double most) {
  const double begin = std::max(least, std::min(middle - length / 2, most - length));
  return {begin, std::min(most, begin + length)};
}

bool can_turn(const scene::Look& look) {
  return std::ranges::any_of(look.layers, &scene::Layer::repeats);
}

scene::Scene stilled(scene::Scene scene, double turns) {
  scene.look.offset += turns;
  scene.look.animation = 0;
  return scene;
}

}  // namespace

double natural_hold(const scene::Tour& tour, std::size_t stop) {
  const std::string& caption = tour.stops[stop].caption;
  const bool is_read = stop > 0 && caption == tour.stops[stop - 1].caption;
  return std::max(stop == 0 ? 1.0 : 2.0, is_read ? 0 : reading_seconds(caption));
}

Timeline::Timeline(scene::Tour tour) : tour_(std::move(tour)) {
  scene::check_tour(tour_);
  for (std::size_t stop = 1; stop < tour_.stops.size(); ++stop)
    legs_.emplace_back(tour_.stops[stop - 1], tour_.stops[stop]);
  set_times();
  set_speeds();
  captions_ = caption_spans(tour_, std::vector<Stay>(times_.begin(), times_.end()));
  for (std::size_t stop = 0; stop < tour_.stops.size(); ++stop) {
    if (stop > 0) add_shots(stop);
    if (departure(stop) > arrival(stop))
      shots_.push_back({Shot::Kind::Hold, arrival(stop), departure(stop), stop});
  }
  if (shots_.empty()) shots_.push_back({.stop = legs_.size()});
}

void Timeline::set_times() {
  double now = 0;
  for (std::size_t index = 0; index < tour_.stops.size(); ++index) {
    const scene::TourStop& stop = tour_.stops[index];
    const double arrives = index == 0 ? 0 : now + stop.travel.value_or(leg_to(index).natural_seconds());
    now = arrives + stop.hold.value_or(natural_hold(tour_, index));
    times_.push_back({{arrives, now}});
  }
  if (!tour_.seconds) return;
  for (Times& times : times_) {
    if (now == 0) break;
    times.arrival = times.arrival / now * *tour_.seconds;
    times.departure = times.departure / now * *tour_.seconds;
  }
  times_.back().departure = *tour_.seconds;
}

// A stop with no hold, on a way that carries straight on, is passed without slowing to a halt.
void Timeline::set_speeds() {
  constexpr double kStraight = 0.9;
  for (std::size_t stop = 1; stop < legs_.size(); ++stop) {
    const Route& before = leg_to(stop).route();
    const Route& after = leg_to(stop + 1).route();
    const double coming = arrival(stop) - departure(stop - 1);
    const double going = arrival(stop + 1) - departure(stop);
    if (departure(stop) == arrival(stop) && coming > 0 && going > 0 &&
        steepness(before, 1) * steepness(after, 0) > kStraight) {
      times_[stop].speed = std::min(before.octaves() / coming, after.octaves() / going);
    }
  }
}

void Timeline::add_shots(std::size_t stop) {
  const Leg& leg = leg_to(stop);
  const Route& route = leg.route();
  const double begin = departure(stop - 1);
  const double end = arrival(stop);
  const double summit = time_of(stop, route.summit());
  Times& times = times_[stop];
  times.fade_begins = times.fade_ends = summit;
  if (!leg.obstacles().empty()) {
    const auto [first, last] = span_about(route.summit(), kFadeOctaves / route.octaves(), 0, 1);
    const double from = time_of(stop, first);
    const double to = time_of(stop, last);
    std::tie(times.fade_begins, times.fade_ends) =
        span_about((from + to) / 2, std::max(to - from, kLeastFadeSeconds), begin, end);
  }

  const double crossing_begins = time_of(stop, route.crossing_begins());
  const double crossing_ends = time_of(stop, route.crossing_ends());
  std::array cuts{begin, crossing_begins, times.fade_begins, summit, times.fade_ends, crossing_ends, end};
  std::ranges::sort(cuts);
  for (std::size_t index = 1; index < cuts.size(); ++index) {
    if (cuts[index] == cuts[index - 1]) continue;
    const double middle = (cuts[index - 1] + cuts[index]) / 2;
    Shot shot{Shot::Kind::Dive, cuts[index - 1], cuts[index], middle < summit ? stop - 1 : stop};
    if (middle > crossing_begins && middle < crossing_ends) {
      if (route.pans()) shot.kind = Shot::Kind::Glide;
      if (leg.morphs()) shot.kind = Shot::Kind::Morph;
    }
    if (middle > times.fade_begins && middle < times.fade_ends) shot.kind = Shot::Kind::Fade;
    if (!shots_.empty() && shots_.back().kind == shot.kind && shots_.back().stop == shot.stop &&
        shot.begin > begin) {
      shots_.back().end = shot.end;
    } else {
      shots_.push_back(shot);
    }
  }
}

// The share of the way to a stop, at a time strictly within it.
double Timeline::share_at(std::size_t stop, double seconds) const {
  const double length = arrival(stop) - departure(stop - 1);
  const double ramp = std::min(kRampSeconds, kLongestRamp * length);
  const double first = times_[stop - 1].speed / leg_to(stop).route().octaves();
  const double last = times_[stop].speed / leg_to(stop).route().octaves();
  const double cruise = (1 - (first + last) * ramp / 2) / (length - ramp);
  const double time = seconds - departure(stop - 1);
  return time < length / 2 ? ramped_way(time, ramp, first, cruise)
                           : 1 - ramped_way(length - time, ramp, last, cruise);
}

double Timeline::time_of(std::size_t stop, double share) const {
  double early = departure(stop - 1);
  double late = arrival(stop);
  if (share <= 0 || early == late) return early;
  constexpr int kHalvings = 60;  // more than a double has bits
  for (int halving = 0; halving < kHalvings && share < 1; ++halving) {
    const double middle = (early + late) / 2;
    (share_at(stop, middle) < share ? early : late) = middle;
  }
  return late;
}

// The palette turns forwards on the way in, which keeps a feature's colour for longer as the contrast follows
// the dive. It makes whole turns between a stop and the summit, so every stop has its own colours.
double Timeline::colour_travel(std::size_t stop, double share) const {
  constexpr double kOctavesATurn = 24;
  constexpr double kLeastSecondsATurn = 10;
  if (!tour_.colours_travel) return 0;
  const Route& route = leg_to(stop).route();
  const double summit = route.summit();
  const double part = share < summit ? summit : 1 - summit;
  const double seconds = part * (arrival(stop) - departure(stop - 1));
  const double turns = std::round(
      std::min(part * route.octaves() / kOctavesATurn, std::max(1.0, seconds / kLeastSecondsATurn)));
  return turns == 0 ? 0 : turns * std::abs(share - summit) / part;
}

// Each stop's animation has run since time 0. Late in a tour they are many turns apart, which must not be
// made up on the way.
double Timeline::animation_turns(std::size_t stop, double share, double seconds) const {
  const double rate = tour_.stops[stop - 1].scene.look.animation;
  const double gain = tour_.stops[stop].scene.look.animation - rate;
  const double whole_turns = std::round(gain * (departure(stop - 1) + arrival(stop)) / 2);
  return rate * seconds + share * (gain * seconds - whole_turns);
}

std::vector<std::string> Timeline::notes() const {
  std::vector<std::string> notes;
  bool colours_move = false;
  for (std::size_t stop = 1; stop < tour_.stops.size(); ++stop) {
    if (arrival(stop) == departure(stop - 1)) continue;
    colours_move |= (colour_travel(stop, 0) > 0 && can_turn(tour_.stops[stop - 1].scene.look)) ||
                    (colour_travel(stop, 1) > 0 && can_turn(tour_.stops[stop].scene.look));
    if (leg_to(stop).obstacles().empty()) continue;
    notes.push_back(fmt::format("From stop {} to stop {} there is a cross-fade, for {}.", stop, stop + 1,
                                fmt::join(leg_to(stop).obstacles(), " and ")));
  }
  for (const CaptionSpan& span : captions_) {
    constexpr double kQuickReader = 0.6;  // of the usual time
    const double needed = reading_seconds(tour_.stops[span.stop].caption);
    if (span.end - span.begin >= kQuickReader * needed) continue;
    notes.push_back(
        fmt::format("The caption of stop {} shows for {:.1f} s, and takes about {:.0f} s to read.",
                    span.stop + 1, span.end - span.begin, needed));
  }
  if (tour_.colours_travel && !colours_move) {
    notes.emplace_back(
        "The colours do not travel: that takes a dive of 4000 times or more, and a palette that repeats.");
  }
  return notes;
}

ShownCaption Timeline::caption_at(double seconds) const {
  seconds = std::clamp(seconds, 0.0, this->seconds());
  const auto next = std::ranges::upper_bound(captions_, seconds, {}, &CaptionSpan::begin);
  if (next == captions_.begin()) return {};
  const CaptionSpan& span = *(next - 1);
  // At a cut, the next stop's picture comes at the very time that this one is left.
  const bool is_cut_off = span.fade_out == 0 && seconds == span.end && seconds < this->seconds();
  const double opacity = is_cut_off ? 0 : span.opacity_at(seconds);
  return opacity > 0 ? ShownCaption{tour_.stops[span.stop].caption, opacity} : ShownCaption();
}

Moment Timeline::at(double seconds) const {
  seconds = std::clamp(seconds, 0.0, this->seconds());
  const auto next = std::ranges::upper_bound(times_, seconds, {}, &Times::arrival);
  const std::size_t stop = next - times_.begin();
  Moment moment;
  if (seconds <= departure(stop - 1)) {
    const scene::Scene& scene = tour_.stops[stop - 1].scene;
    moment.scene = stilled(scene, scene.look.animation * seconds);
    moment.stop = stop - 1;
    return moment;
  }
  const double share = share_at(stop, seconds);
  moment.stop = share < leg_to(stop).route().summit() ? stop - 1 : stop;
  const auto scene_of = [&](Leg::Side side) {
    return stilled(leg_to(stop).at(share, side),
                   animation_turns(stop, share, seconds) + colour_travel(stop, share));
  };
  moment.scene = scene_of(seconds < next->fade_ends ? Leg::Side::From : Leg::Side::To);
  if (seconds > next->fade_begins && seconds < next->fade_ends) {
    moment.incoming = scene_of(Leg::Side::To);
    moment.fade = glm::smoothstep(next->fade_begins, next->fade_ends, seconds);
  }
  return moment;
}

}  // namespace mandelscope::tour
