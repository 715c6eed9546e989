#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace mandelscope::scene {

inline constexpr std::size_t kMaxStops = 1000;
inline constexpr double kMaxTourSeconds = 1e9;
inline constexpr double kMaxSpinDegrees = 1e6;

struct TourStop {
  Scene scene;
  std::string name;
  // In seconds; none for automatic. The first stop has no travel, and no spin.
  std::optional<double> travel;  // from the stop before; 0 is a cut
  std::optional<double> hold;
  double spin_degrees = 0;  // of the ways to turn on the way here, the one nearest to this is taken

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
void check_tour(const Tour& tour);

// The whole set, as a picture of that shape holds it, turned and mirrored as the goal is.
Scene whole_set_for(const Scene& goal, Size size);
// From one scene to another, with no rest at either. The start is first turned back by the spin.
Tour dive(Scene start, const Scene& goal, double seconds, double spin_degrees = 0);

}  // namespace mandelscope::scene
