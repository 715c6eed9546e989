#pragma once

#include <array>
#include <string_view>

namespace mandelscope::scene {

// How the plane is laid over a picture. Each form is measured from the view's centre and in its height, so it
// is alike at any depth.
enum class Form {
  Flat,
  Inversion,  // inside out, about the circle that touches the top and the bottom
  Strip,      // the height is one turn about the centre, and to the right it goes deeper
  Sphere,     // the width is 360 degrees and the height 180, with the centre straight ahead
};

inline constexpr std::array<std::string_view, 4> kFormNames{"flat", "inversion", "strip", "sphere"};
inline constexpr int kMaxMirrors = 64;

struct Warp {
  Form form = Form::Flat;
  int mirrors = 0;  // through the centre: one mirrors the halves, and more make a kaleidoscope

  bool operator==(const Warp&) const = default;
};

inline std::string_view name_of(Form form) {
  return kFormNames.at(static_cast<std::size_t>(form));
}

// A tilted camera looks at the view's centre from that many half-heights of the flat view. It is also the
// focal length, so the middle of the picture keeps its scale.
inline constexpr double kCameraDistance = 2;
inline constexpr double kMaxTilt = 85;

}  // namespace mandelscope::scene
