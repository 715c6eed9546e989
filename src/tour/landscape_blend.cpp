#include "tour/landscape_blend.hpp"

#include <cmath>

#include "colour/look_blend.hpp"

namespace mandelscope::tour {

bool landscapes_blend(const scene::Scene& from, const scene::Scene& to) {
  return from.view.tilt == 0 || to.view.tilt == 0 ||
         (from.landscape.shape == to.landscape.shape && from.landscape.source == to.landscape.source);
}

scene::Landscape landscape_between(const scene::Scene& from, const scene::Scene& to, double share,
                                   scene::Landscape nearer) {
  const scene::Landscape& first = from.landscape;
  const scene::Landscape& last = to.landscape;
  if (share <= 0 || share >= 1) return nearer;
  if (from.view.tilt == 0 || to.view.tilt == 0) return from.view.tilt > 0 ? first : last;
  for (double scene::Landscape::*number : {&scene::Landscape::height, &scene::Landscape::sun_elevation,
                                           &scene::Landscape::haze, &scene::Landscape::clouds})
    nearer.*number = std::lerp(first.*number, last.*number, share);
  nearer.sun_degrees =
      first.sun_degrees + share * std::remainder(last.sun_degrees - first.sun_degrees, 360.0);
  nearer.sky = colour::blend(first.sky, last.sky, share);
  nearer.horizon = colour::blend(first.horizon, last.horizon, share);
  return nearer;
}

}  // namespace mandelscope::tour
