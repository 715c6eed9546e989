#pragma once

#include <algorithm>

// How the viewport's worker divides its time, for every kind of picture.
namespace mandelscope::viewport {

// It works for about this long before it looks for new orders.
inline constexpr double kSliceSeconds = 0.008;
// An animation shows a picture this often.
inline constexpr double kFrameSeconds = 1.0 / 60;

// Whether enough work has been done since the last picture to be worth the time that showing another takes.
inline bool is_showing_due(double seconds_since_shown, double show_seconds) {
  constexpr double kLeastSeconds = 0.04;  // 25 pictures a second look continuous
  constexpr double kWorkPerShow = 5;      // showing takes at most a fifth of the time
  return seconds_since_shown > std::max(kLeastSeconds, kWorkPerShow * show_seconds);
}

}  // namespace mandelscope::viewport
