#pragma once

#include "scene/view/view.hpp"

namespace mandelscope::tour {

// The natural way between any two views, at steady apparent speed: straight out from the first, across, and
// straight in to the second. Views that are close leave out the first or last part.
//
// The crossing is a geodesic of the hyperbolic space of centres and heights, as in van Wijk and Nuij's
// "Smooth and efficient zooming and panning". It takes in the top five octaves at most.
//
// Places on it are given as shares of its length, from 0 to 1.
class Route {
 public:
  // Of the ways to turn, it takes the one nearest to `spin_degrees`. `detour` is a distance in the plane that
  // it climbs to see, beside that between the centres.
  Route(scene::View from, scene::View to, double spin_degrees = 0, const WideComplex& detour = {});

  // A pan by the picture's height counts as about 3.5.
  double octaves() const { return out_ + across_ + in_; }
  double turn_degrees() const { return last_.degrees - first_.degrees; }
  // Up to the first the centre is that of `from`, and from the second on that of `to`, digit for digit.
  double crossing_begins() const { return out_ / octaves(); }
  double crossing_ends() const { return 1 - in_ / octaves(); }
  // Where the view is widest.
  double summit() const { return summit_; }
  // Whether the centres differ.
  bool pans() const { return !offset_.is_zero(); }
  double log2_zoom(double share) const;

  // `from` up to 0, and `to` from 1 on. Mirroring cannot blend, so the caller says whose to take in between.
  // Its only work on long numbers is an addition.
  scene::View at(double share, bool mirrored) const;

 private:
  // A transform as scale * stretch * rotation * mirror. The stretch belongs to the plane, so that a picture
  // turns rigidly.
  struct Pose {
    double log2_scale = 0;
    double degrees = 0;
    glm::dvec2 stretch{0.0};  // its octaves, in twice its direction
  };

  static Pose pose_of(const glm::dmat2& transform);
  void lay_out(const WideComplex& detour);
  glm::dmat2 transform_at(double share, bool mirrored) const;
  DecimalComplex centre_at(double share) const;

  scene::View from_;
  scene::View to_;
  WideComplex offset_;  // between the centres
  Pose first_;
  Pose last_;
  glm::dvec2 summit_stretch_{0.0};
  double summit_ = 0.5;
  double out_ = 0;  // the three parts, in octaves
  double across_ = 0;
  double in_ = 0;
  double phase_ = 0;  // x e-folds into the crossing, the height goes as 1 / cosh(x + phase_)
};

}  // namespace mandelscope::tour
