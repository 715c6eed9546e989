#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace mandelscope::scene {

inline constexpr std::size_t kMaxStops = 1000;
inline constexpr double kMaxTourSeconds = 1e9;
inline constexpr double kMaxSpinDegrees = 1e6;
inline constexpr std::size_t kMaxCaptionCharacters = 500;
inline constexpr int kMaxCaptionLines = 10;

struct TourStop {
  Scene scene;
  std::string name;
  // In seconds; none for automatic. The first stop has no travel, and no spin.
  std::optional<double> travel;  // from the stop before; 0 is a cut
  std::optional<double> hold;
  double spin_degrees = 0;  // of the ways to turn on the way here, the one nearest to this is taken
  std::string caption;      // UTF-8, shown over the picture around the time of the stop

  bool operator==(const TourStop&) const = default;
};

// What a film shows. A Timeline plays it.
struct Tour {
  std::vector<TourStop> stops;
  std::optional<double> seconds;  // scales all times, so that the whole takes this long
  bool colours_travel = false;    // the palettes turn with depth

  bool operator==(const Tour&) const = default;
};

// Each throws an InputError that names the limit.
void check_duration(double seconds);
void check_spin(double degrees);
void check_caption(std::string_view caption);
void check_tour(const Tour& tour);

// The whole set, as a picture of that shape holds it, turned and mirrored as the goal is.
Scene whole_set_for(const Scene& goal, Size size);
// Zooms out, so that an upright picture is as wide as the scene was high. Any other shape leaves it alone.
Scene fitted_to_upright(Scene scene, Size size);
// A tour from one scene to another, with no rest at either. The start is first turned back by the spin.
Tour dive(Scene start, const Scene& goal, double seconds, double spin_degrees = 0);

}  // namespace mandelscope::scene
