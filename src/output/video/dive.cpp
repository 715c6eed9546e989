#include "output/video/dive.hpp"

#include <glm/common.hpp>
#include <numbers>

#include "model/limits.hpp"
#include "model/navigation.hpp"

namespace mandelscope {
namespace {

constexpr double kEaseSeconds = 2;
constexpr double kLongestEase = 0.25;
// How many times a frame's area it may take to cover the next keyframe. Wider gaps would save few samples and
// blur the frames.
constexpr double kMaxGrowth = 2;
// A fade stands for an animated palette only while the colours at its ends are close.
constexpr double kMaxTurnsPerGap = 1.0 / 16;

View first_view(const VideoJob& job) {
  View view = job.start.value_or(home_view(job.scene.fractal));
  // A folded formula is stretched to suit its depth, so the whole set is not.
  const bool is_whole_set = !job.start && !job.scene.fractal.formula.is_quadratic();
  const glm::dmat2& last = job.scene.view.transform;
  view.transform = rotation_matrix(-job.spin_degrees) * (is_whole_set ? with_stretch(last, {}) : last);
  if (job.start) return view;
  const double fitting = view.zoom.to_double() * std::min(1.0, 1.0 * job.size.width / job.size.height);
  view.zoom = Decimal::from_double(std::max(fitting, std::pow(10.0, kMinZoomLog10)));
  return view;
}

}  // namespace

Dive::Dive(const VideoJob& job)
    : path_(first_view(job), job.scene.view, job.size, Drift::Centred, job.spin_degrees),
      size_(job.size),
      frames_(job.frames()),
      ease_(std::min(kLongestEase, kEaseSeconds * job.fps / frames_)),
      longest_gap_(job.scene.look.animation == 0
                       ? frames_
                       : kMaxTurnsPerGap * job.fps / std::abs(job.scene.look.animation)) {}

// The share of the way at a frame. The speed rises along a raised cosine, holds, and falls the same way.
double Dive::travelled(int frame) const {
  const double time = static_cast<double>(frame) / (frames_ - 1);
  const double from_end = std::min(time, 1 - time);
  const double radius = ease_ / std::numbers::pi;
  const double way =
      from_end < ease_ ? (from_end - radius * std::sin(from_end / radius)) / 2 : from_end - ease_ / 2;
  return time < 0.5 ? way / (1 - ease_) : 1 - way / (1 - ease_);
}

double Dive::share_of_way(int frame, int from, int to) const {
  const double way = travelled(to) - travelled(from);
  return way > 0 ? (travelled(frame) - travelled(from)) / way : 1;
}

// Strictly between `from` and `to`, where there is a frame between them.
int Dive::frame_nearest(double share, int from, int to) const {
  int frame = from + 1;
  while (frame + 1 < to && share_of_way(frame, from, to) + share_of_way(frame + 1, from, to) < 2 * share)
    ++frame;
  return frame;
}

View Dive::view_at(int frame) const {
  return path_.at(frame == frames_ - 1 ? 1 : travelled(frame));
}

// How far one frame extends from the middle of another, in units of half a frame; at least 1.
glm::dvec2 Dive::reach(const View& of, const View& in) const {
  const PositionMap map = position_map(of, size_, in, size_);
  const glm::dvec2 middle = centre_of(size_);
  const glm::dvec2 extent = glm::abs(map(middle) - middle) + glm::abs(map.linear[0]) * middle.x +
                            glm::abs(map.linear[1]) * middle.y;
  return glm::max(extent / middle, 1.0);
}

int Dive::next_keyframe(int frame, const Progress& progress) const {
  const View here = view_at(frame);
  glm::dvec2 widest(1.0);
  int next = frame + 1;
  for (; next < frames_; ++next) {
    progress.throw_if_cancelled();
    const View there = view_at(next);
    widest = glm::max(widest, glm::max(reach(there, here), reach(here, there)));
    if (widest.x * widest.y > kMaxGrowth || next - frame > longest_gap_) break;
  }
  return std::max(frame + 1, next - 1);
}

void Dive::widen(Keyframe& plan, int first_frame, int last_frame, const Progress& progress) const {
  plan.view = view_at(plan.frame);
  glm::dvec2 widest(1.0);
  for (int other = first_frame; other <= last_frame; ++other) {
    progress.throw_if_cancelled();
    widest = glm::max(widest, reach(view_at(other), plan.view));
  }
  constexpr double kRounding = 1e-6;
  const glm::ivec2 margin(glm::ceil((widest - 1.0) * centre_of(size_) - kRounding));
  plan.size = {size_.width + 2 * margin.x, size_.height + 2 * margin.y};
  if (margin.y > 0) {
    plan.view.zoom =
        Decimal::from_log2(plan.view.zoom.log2_abs() - std::log2(1.0 * plan.size.height / size_.height));
  }
}

std::vector<Keyframe> Dive::plan_keyframes(const Progress& progress) const {
  std::vector<Keyframe> plans{{0, {0}}};
  int first_frame = 0;
  while (plans.back().frame < frames_ - 1) {
    Keyframe& from = plans.back();
    const int frame = next_keyframe(from.frame, progress);
    const int early = frame_nearest(1.0 / 3, from.frame, frame);
    const int late = frame_nearest(2.0 / 3, from.frame, frame);
    Keyframe to{frame};
    if (early < frame) from.coloured_frames.push_back(early);
    if (early < late) to.coloured_frames.push_back(late);
    to.coloured_frames.push_back(frame);
    widen(from, first_frame, to.coloured_frames.front() - 1, progress);
    first_frame = from.coloured_frames.back() + 1;
    plans.push_back(std::move(to));
  }
  widen(plans.back(), first_frame, frames_ - 1, progress);
  return plans;
}

}  // namespace mandelscope
