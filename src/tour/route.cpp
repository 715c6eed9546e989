#include "tour/route.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <utility>

#include "numeric/decimal_arithmetic.hpp"
#include "scene/view/limits.hpp"
#include "scene/view/navigation.hpp"
#include "scene/view/transform.hpp"

namespace mandelscope::tour {
namespace {

// The e-folds of zoom that a pan by one height is worth. Above 2, both ends are in view from the summit.
constexpr double kPanWeight = 2.4;
constexpr double kCrossingOctaves = 5;

double log2_height(const scene::View& view) {
  return 2 - view.zoom.log2_abs();
}

// A folded formula is stretched to suit its depth, so on the way up to the whole set the stretch goes.
double stretch_kept(double log2_zoom, const scene::View& view) {
  const double depth = view.zoom.log2_abs();
  return depth <= 1 ? 1 : std::clamp((log2_zoom - 1) / (depth - 1), 0.0, 1.0);
}

}  // namespace

Route::Route(scene::View from, scene::View to, double spin_degrees, const WideComplex& detour)
    : from_(std::move(from)),
      to_(std::move(to)),
      offset_(difference(to_.centre, from_.centre)),
      first_(pose_of(from_.transform)),
      last_(pose_of(to_.transform)),
      summit_stretch_((first_.stretch + last_.stretch) / 2.0) {
  last_.degrees =
      first_.degrees + spin_degrees + std::remainder(last_.degrees - first_.degrees - spin_degrees, 360);
  // The distance on screen depends on the stretch at the summit, and that on the summit's height.
  constexpr int kSettlingPasses = 3;
  for (int pass = 0; pass < kSettlingPasses; ++pass) {
    lay_out(detour);
    const double top = log2_zoom(summit_);
    summit_stretch_ =
        glm::mix(first_.stretch * stretch_kept(top, from_), last_.stretch * stretch_kept(top, to_), summit_);
  }
}

Route::Pose Route::pose_of(const glm::dmat2& transform) {
  const scene::TransformParts parts =
      scene::parts_of(scene::is_mirrored(transform) ? transform * scene::kFlip : transform);
  const double direction = 2 * glm::radians(parts.stretch_degrees + parts.rotation_degrees);
  return {std::log2(parts.scale), parts.rotation_degrees,
          parts.stretch_octaves * glm::dvec2(std::cos(direction), std::sin(direction))};
}

void Route::lay_out(const WideComplex& detour) {
  // The formulas divide by the distance, and lose nothing if it is never quite zero.
  constexpr double kLeastDistance = 1e-9;
  const glm::dvec2 seen = glm::inverse(transform_at(summit_, false)) * glm::dvec2(offset_.re, offset_.im);
  const WideComplex sides = WideComplex(glm::length(seen), 0, offset_.exponent) +
                            WideComplex(0, std::hypot(detour.re, detour.im), detour.exponent);
  const double log2_distance = sides.log2_abs() + std::log2(kPanWeight);
  const double unit = std::max({log2_distance, log2_height(from_), log2_height(to_)});
  out_ = std::max(0.0, unit - kCrossingOctaves - log2_height(from_));
  in_ = std::max(0.0, unit - kCrossingOctaves - log2_height(to_));

  const double first = std::exp2(log2_height(from_) + out_ - unit);
  const double last = std::exp2(log2_height(to_) + in_ - unit);
  const double distance = std::max(std::exp2(log2_distance - unit), kLeastDistance);
  const double rise = (last - first) * (last + first);
  phase_ = -std::asinh((rise + distance * distance) / (2 * first * distance));
  const double last_phase = -std::asinh((rise - distance * distance) / (2 * last * distance));
  across_ = std::max((last_phase - phase_) / std::numbers::ln2, kLeastDistance);
  summit_ = (out_ + std::clamp(-phase_ / std::numbers::ln2, 0.0, across_)) / octaves();
  if (last_phase <= 0) summit_ = 1;
}

double Route::log2_zoom(double share) const {
  const double way = share * octaves();
  if (share <= crossing_begins()) return from_.zoom.log2_abs() - way;
  if (share >= crossing_ends()) return to_.zoom.log2_abs() - (octaves() - way);
  const double climb = std::cosh(phase_) / std::cosh(phase_ + (way - out_) * std::numbers::ln2);
  return std::max(from_.zoom.log2_abs() - out_ - std::log2(climb), scene::kMinZoomLog10 * std::log2(10.0));
}

glm::dmat2 Route::transform_at(double share, bool mirrored) const {
  const glm::dvec2 stretch =
      share < summit_ || summit_ == 1
          ? glm::mix(first_.stretch, summit_stretch_, share / summit_)
          : glm::mix(summit_stretch_, last_.stretch, (share - summit_) / (1 - summit_));
  const glm::dmat2 unmirrored =
      std::exp2(std::lerp(first_.log2_scale, last_.log2_scale, share)) *
      scene::stretch_matrix(glm::length(stretch), glm::degrees(std::atan2(stretch.y, stretch.x)) / 2) *
      scene::rotation_matrix(std::lerp(first_.degrees, last_.degrees, share));
  return mirrored ? unmirrored * scene::kFlip : unmirrored;
}

DecimalComplex Route::centre_at(double share) const {
  constexpr double kBitsBelowHeight = 52;
  if (!pans()) return in_ > 0 || summit_ < 0.5 ? to_.centre : from_.centre;
  if (share <= crossing_begins()) return from_.centre;
  if (share >= crossing_ends()) return to_.centre;
  // Beside a straight part the pan starts gently, so that there is no corner.
  const auto pull = [](double octaves, double log2_end_height, bool is_joined) {
    const double x = octaves * std::numbers::ln2;
    return std::exp2(log2_end_height) * std::sinh(x) * (is_joined ? glm::smoothstep(0.0, 1.0, x) : 1);
  };
  const double way = share * octaves() - out_;
  const double done = pull(way, log2_height(from_) + out_ - log2_height(to_) - in_, out_ > 0);
  const double left = pull(across_ - way, 0, in_ > 0);
  const double resolution = -log2_zoom(share) - kBitsBelowHeight;
  return done < left ? moved(from_.centre, offset_ * WideComplex(done / (done + left), 0), resolution)
                     : moved(to_.centre, offset_ * WideComplex(-left / (done + left), 0), resolution);
}

scene::View Route::at(double share, bool mirrored) const {
  constexpr double kRounding = 1e-12;
  if (share <= 0 && mirrored == scene::is_mirrored(from_.transform)) return from_;
  if (share >= 1 && mirrored == scene::is_mirrored(to_.transform)) return to_;
  share = std::clamp(share, 0.0, 1.0);
  scene::View view = to_;
  view.centre = centre_at(share);
  if (const double zoom = log2_zoom(share); std::abs(zoom - to_.zoom.log2_abs()) > kRounding)
    view.zoom = Decimal::from_log2(zoom);
  const bool keeps_transform = from_.transform == to_.transform && turn_degrees() == 0 &&
                               glm::distance(summit_stretch_, last_.stretch) < kRounding &&
                               mirrored == scene::is_mirrored(to_.transform);
  if (!keeps_transform) view.transform = transform_at(share, mirrored);
  return view;
}

}  // namespace mandelscope::tour
