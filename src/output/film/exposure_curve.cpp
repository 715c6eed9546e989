#include "output/film/exposure_curve.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mandelscope::output {

// Takes a reading about once an octave, but no more than a few a second: faster changes would look like
// flicker.
ExposureCurve::ExposureCurve(const Take& take, double fps) : take_(take) {
  constexpr double kLeastSeconds = 0.25;
  constexpr double kPinnedOctaves = 0.5;  // a pinned reading replaces an ordinary one that is this near
  const auto moves_on_from = [&](int frame) { return take.at(frame + 1).travel > take.at(frame).travel; };
  const auto is_far_from_last = [&](int frame, double octaves) {
    const int last = readings_.back().frame;
    return frame - last >= kLeastSeconds * fps && take.at(frame).travel - take.at(last).travel >= octaves;
  };
  for (int frame = take.first; frame <= take.last(); ++frame) {
    if (frame == take.first || frame == take.last() || moves_on_from(frame - 1) != moves_on_from(frame)) {
      if (frame > take.first && !readings_.back().is_pinned && !is_far_from_last(frame, kPinnedOctaves))
        readings_.pop_back();
      readings_.push_back({frame, true});
    } else if (is_far_from_last(frame, 1)) {
      readings_.push_back({frame, false});
    }
  }
}

// A black reading has no contrast, and its limit only tells how far the search for an escape went. It takes
// the contrast of the last reading that is not black, or else of the first.
void ExposureCurve::fill_black_readings() {
  auto shown = std::ranges::find_if(readings_, [](const Reading& each) { return !each.exposure.is_black; });
  for (auto reading = readings_.begin(); reading != readings_.end(); ++reading) {
    if (!reading->exposure.is_black) {
      shown = reading;
      continue;
    }
    reading->exposure.limit = 0;
    if (shown != readings_.end()) reading->exposure.contrast = shown->exposure.contrast;
  }
}

void ExposureCurve::smooth() {
  fill_black_readings();
  const std::vector<Reading> measured = readings_;
  for (std::size_t index = 0; index < readings_.size(); ++index) {
    if (readings_[index].is_pinned) continue;
    scene::Contrast& contrast = readings_[index].exposure.contrast;
    const scene::Contrast& before = measured[index - 1].exposure.contrast;
    const scene::Contrast& after = measured[index + 1].exposure.contrast;
    // Colours race below the range, so its low end trails the least escape value instead of overtaking it.
    const double trailing = std::midpoint(std::min(before.range.low, after.range.low), contrast.range.low);
    contrast = colour::blend(contrast, colour::blend(before, after, 0.5), 0.5);
    contrast.range.low = std::min(contrast.range.low, trailing);
  }
  smooth_limits();
}

// A limit is reached one reading early, so that no detail is missing before the reading that finds it. It is
// then carried inwards, and through a rest. A cross-fade gets none early: its wide views hold much interior.
void ExposureCurve::smooth_limits() {
  std::vector<std::uint64_t> needed;
  needed.reserve(readings_.size());
  for (const Reading& reading : readings_)
    needed.push_back(take_.at(reading.frame).limit > 0 ? 0 : reading.exposure.limit);
  for (std::size_t index = 0; index < needed.size(); ++index) {
    const std::uint64_t nearby =
        std::max(needed[index - (index > 0 ? 1 : 0)], needed[std::min(index + 1, needed.size() - 1)]);
    Reading& reading = readings_[index];
    const bool has_own = reading.is_in_fade && needed[index] > 0;
    reading.exposure.limit = has_own ? needed[index] : std::max(needed[index], nearby);
  }
  const auto carry = [&](const Reading& from, Reading& to) {
    const Take::Step& start = take_.at(from.frame);
    const Take::Step& end = take_.at(to.frame);
    if (end.log2_scale < start.log2_scale || end.travel == start.travel)
      to.exposure.limit = std::max(to.exposure.limit, from.exposure.limit);
  };
  for (std::size_t index = 1; index < readings_.size(); ++index)
    carry(readings_[index - 1], readings_[index]);
  for (std::size_t index = readings_.size() - 1; index > 0; --index)
    carry(readings_[index], readings_[index - 1]);
}

ExposureCurve::Between ExposureCurve::between(int frame) const {
  const auto after = std::ranges::lower_bound(readings_, frame, {}, &Reading::frame);
  if (after->frame == frame) return {*after, *after, 0};
  const Reading& before = *(after - 1);
  const double start = take_.at(before.frame).travel;
  const double way = take_.at(after->frame).travel - start;
  return {before, *after, way > 0 ? (take_.at(frame).travel - start) / way : 0};
}

std::uint64_t ExposureCurve::limit_at(int frame) const {
  constexpr std::uint64_t kLeastLimit = 1024;  // between readings that both have a fixed one
  if (take_.at(frame).limit > 0) return take_.at(frame).limit;
  const auto [before, after, share] = between(frame);
  const auto first = static_cast<double>(std::max(kLeastLimit, before.exposure.limit));
  const auto last = static_cast<double>(std::max(kLeastLimit, after.exposure.limit));
  return static_cast<std::uint64_t>(std::llround(first * std::pow(last / first, share)));
}

scene::Contrast ExposureCurve::contrast_at(int frame, const scene::Look& look) const {
  const auto [before, after, share] = between(frame);
  scene::Contrast contrast = colour::blend(before.exposure.contrast, after.exposure.contrast, share);
  if (look.contrast == scene::ContrastMode::Locked) contrast.range = look.range;
  return contrast;
}

}  // namespace mandelscope::output
