#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/tour.hpp"
#include "tour/route.hpp"

namespace mandelscope::tour {

// What cannot blend between two scenes, in a user's words: "the formula".
std::vector<std::string> obstacles_between(const scene::Scene& from, const scene::Scene& to);

// All that changes from one stop of a tour to the next, by share of the route. It knows no time.
//
// The view and the look change all the way. The fractal and the iteration limit change only in the route's
// crossing, where the view is wide enough to follow them.
class Leg {
 public:
  // The stop whose formula, mirroring and so on to take, where those cannot blend.
  enum class Side { From, To };

  Leg(const scene::TourStop& from, const scene::TourStop& to);

  const Route& route() const { return route_; }
  // Whether the Julia constant or a parameter changes.
  bool morphs() const { return morphs_; }
  // If there is any, the leg needs a cross-fade.
  const std::vector<std::string>& obstacles() const { return obstacles_; }
  double natural_seconds() const;

  scene::Scene at(double share, Side side) const;

 private:
  scene::Scene from_;
  scene::Scene to_;
  bool morphs_;
  bool blends_looks_;
  Route route_;
  std::vector<std::string> obstacles_;
};

}  // namespace mandelscope::tour
