#include "output/flight.hpp"

#include <glm/common.hpp>
#include <numbers>

#include "model/navigation.hpp"

namespace mandelscope {
namespace {

constexpr double kEaseSeconds = 2;
constexpr double kLongestEase = 0.25;
constexpr double kDriftOctaves = 5;
// How many times a frame's area it may take to cover the next keyframe. Wider gaps would save few samples and
// blur the frames.
constexpr double kMaxGrowth = 2;
// A fade stands for an animated palette only while the colours at its ends are close.
constexpr double kMaxTurnsPerGap = 1.0 / 16;

View whole_set(const VideoJob& job) {
  View view = home_view(job.scene.fractal);
  view.zoom =
      Decimal::from_double(view.zoom.to_double() * std::min(1.0, 1.0 * job.size.width / job.size.height));
  return view;
}

}  // namespace

Flight::Flight(const VideoJob& job)
    : goal_(job.scene.view),
      start_(job.start.value_or(whole_set(job))),
      size_(job.size),
      frames_(job.frames()),
      spin_degrees_(job.spin_degrees),
      ease_(std::min(kLongestEase, kEaseSeconds * job.fps / frames_)),
      longest_gap_(job.scene.look.animation == 0
                       ? frames_
                       : kMaxTurnsPerGap * job.fps / std::abs(job.scene.look.animation)) {
  start_.transform = rotation_matrix(-spin_degrees_) * goal_.transform;
  first_offset_ = position_of(start_, size_, goal_.centre) - centre_of(size_);
}

// The share of the way at a frame. The speed rises along a raised cosine, holds, and falls the same way.
double Flight::travelled(int frame) const {
  const double time = static_cast<double>(frame) / (frames_ - 1);
  const double from_end = std::min(time, 1 - time);
  const double radius = ease_ / std::numbers::pi;
  const double way =
      from_end < ease_ ? (from_end - radius * std::sin(from_end / radius)) / 2 : from_end - ease_ / 2;
  return time < 0.5 ? way / (1 - ease_) : 1 - way / (1 - ease_);
}

double Flight::share_of_way(int frame, int from, int to) const {
  const double way = travelled(to) - travelled(from);
  return way > 0 ? (travelled(frame) - travelled(from)) / way : 1;
}

// Strictly between `from` and `to`, where there is a frame between them.
int Flight::frame_nearest(double share, int from, int to) const {
  int frame = from + 1;
  while (frame + 1 < to && share_of_way(frame, from, to) + share_of_way(frame + 1, from, to) < 2 * share)
    ++frame;
  return frame;
}

View Flight::view_at(int frame) const {
  if (frame == frames_ - 1) return goal_;
  if (frame == 0) return start_;
  const double share = travelled(frame);
  const double octaves = goal_.zoom.log2_abs() - start_.zoom.log2_abs();
  View view = goal_;
  view.zoom = Decimal::from_log2(start_.zoom.log2_abs() + share * octaves);
  view.transform = rotation_matrix((share - 1) * spin_degrees_) * goal_.transform;
  const double drift = glm::smoothstep(0.0, 1.0, share * std::max(1.0, octaves / kDriftOctaves));
  view.centre = point_at(view, size_, centre_of(size_) - first_offset_ * (1 - drift));
  return view;
}

// How far one frame extends from the middle of another, in units of half a frame; at least 1.
glm::dvec2 Flight::reach(const View& of, const View& in) const {
  const PositionMap map = position_map(of, size_, in, size_);
  const glm::dvec2 middle = centre_of(size_);
  const glm::dvec2 extent = glm::abs(map(middle) - middle) + glm::abs(map.linear[0]) * middle.x +
                            glm::abs(map.linear[1]) * middle.y;
  return glm::max(extent / middle, 1.0);
}

int Flight::next_keyframe(int frame) const {
  const View here = view_at(frame);
  glm::dvec2 widest(1.0);
  int next = frame + 1;
  for (; next < frames_; ++next) {
    const View there = view_at(next);
    widest = glm::max(widest, glm::max(reach(there, here), reach(here, there)));
    if (widest.x * widest.y > kMaxGrowth || next - frame > longest_gap_) break;
  }
  return std::max(frame + 1, next - 1);
}

void Flight::widen(KeyframePlan& plan, int first_frame, int last_frame) const {
  plan.view = view_at(plan.frame);
  glm::dvec2 widest(1.0);
  for (int other = first_frame; other <= last_frame; ++other)
    widest = glm::max(widest, reach(view_at(other), plan.view));
  constexpr double kRounding = 1e-6;
  const glm::ivec2 margin(glm::ceil((widest - 1.0) * centre_of(size_) - kRounding));
  plan.size = {size_.width + 2 * margin.x, size_.height + 2 * margin.y};
  if (margin.y > 0) {
    plan.view.zoom =
        Decimal::from_log2(plan.view.zoom.log2_abs() - std::log2(1.0 * plan.size.height / size_.height));
  }
}

std::vector<KeyframePlan> Flight::plan_keyframes() const {
  std::vector<KeyframePlan> plans{{0, {0}}};
  int first_frame = 0;
  while (plans.back().frame < frames_ - 1) {
    KeyframePlan& from = plans.back();
    const int frame = next_keyframe(from.frame);
    const int early = frame_nearest(1.0 / 3, from.frame, frame);
    const int late = frame_nearest(2.0 / 3, from.frame, frame);
    KeyframePlan to{frame};
    if (early < frame) from.coloured_frames.push_back(early);
    if (early < late) to.coloured_frames.push_back(late);
    to.coloured_frames.push_back(frame);
    widen(from, first_frame, to.coloured_frames.front() - 1);
    first_frame = from.coloured_frames.back() + 1;
    plans.push_back(std::move(to));
  }
  widen(plans.back(), first_frame, frames_ - 1);
  return plans;
}

}  // namespace mandelscope
