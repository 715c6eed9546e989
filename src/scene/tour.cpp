#include "scene/tour.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/view/limits.hpp"
#include "scene/view/navigation.hpp"
#include "scene/view/transform.hpp"
#include "scene/whole_set.hpp"

namespace mandelscope::scene {

void check_duration(double seconds) {
  if (!(seconds >= 0 && seconds <= kMaxTourSeconds))
    throw InputError(fmt::format("a time must be from 0 to {:.0f} seconds", kMaxTourSeconds));
}

void check_spin(double degrees) {
  if (!(std::abs(degrees) <= kMaxSpinDegrees))
    throw InputError(fmt::format("the spin must be at most {:.0f} degrees", kMaxSpinDegrees));
}

void check_caption(std::string_view caption) {
  if (std::cmp_greater(characters_in(caption), kMaxCaptionCharacters) ||
      std::ranges::count(caption, '\n') >= kMaxCaptionLines) {
    throw InputError(fmt::format("a caption can have at most {} characters, on at most {} lines",
                                 kMaxCaptionCharacters, kMaxCaptionLines));
  }
}

void check_tour(const Tour& tour) {
  if (tour.stops.empty() || tour.stops.size() > kMaxStops)
    throw InputError(fmt::format("a tour must have from 1 to {} stops", kMaxStops));
  if (tour.seconds && !(*tour.seconds > 0 && *tour.seconds <= kMaxTourSeconds))
    throw InputError(fmt::format("seconds must be above 0 and at most {:.0f}", kMaxTourSeconds));
  for (const TourStop& stop : tour.stops) {
    check_limits(stop.scene);
    check_duration(stop.travel.value_or(0));
    check_duration(stop.hold.value_or(0));
    check_spin(stop.spin_degrees);
    check_caption(stop.caption);
  }
}

Scene whole_set_for(const Scene& goal, Size size) {
  Scene whole = goal;
  whole.view = seen_as(catalogue::home_view(goal.fractal), goal.view);
  // A folded formula is stretched to suit its depth, so the whole set is not.
  whole.view.transform = goal.fractal.formula == catalogue::Formula() ? goal.view.transform
                                                                      : with_stretch(goal.view.transform, {});
  whole.view = fitted_home(goal.fractal, whole.view, size);
  return whole;
}

Scene fitted_to_upright(Scene scene, Size size) {
  if (size.width >= size.height) return scene;
  const double log2_zoom = scene.view.zoom.log2_abs() + std::log2(1.0 * size.width / size.height);
  scene.view.zoom = Decimal::from_log2(std::max(log2_zoom, std::ceil(kMinZoomLog10 * std::log2(10.0))));
  return scene;
}

Tour dive(Scene start, const Scene& goal, double seconds, double spin_degrees) {
  check_spin(spin_degrees);
  start.view.transform = rotation_matrix(-spin_degrees) * start.view.transform;
  Tour tour;
  tour.stops.resize(2);
  tour.stops[0].scene = std::move(start);
  tour.stops[1].scene = goal;
  tour.stops[1].spin_degrees = spin_degrees;
  tour.stops[0].hold = tour.stops[1].hold = 0;
  tour.seconds = seconds;
  return tour;
}

}  // namespace mandelscope::scene
