#include "output/film/short_orbits.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "deep/reference/reference.hpp"
#include "output/film/exponential_map.hpp"

namespace mandelscope::output {
namespace {

// About two milliseconds to build. Under any limit, a longer period has few circuits, and skips make them
// cheap.
constexpr std::uint64_t kLongestShortOrbit = 1 << 14;
// An orbit serves pixels that are this many octaves smaller than the distance to its nucleus. It is one less
// than the reference cache allows, for stretched views.
constexpr double kLog2NucleusReach = 11;

// The orbit of a picture that only just covers the nucleus, and has finer pixels than any that it serves.
std::shared_ptr<const deep::Reference> orbit_ending_at(const deep::Approach& approach,
                                                       const render::Planner& planner, scene::Scene scene,
                                                       const DecimalComplex& centre,
                                                       const Progress& progress) {
  constexpr Size kPicture{8192, 8192};
  constexpr double kLog2Margin = 0.01;
  const double log2_diameter_in_heights =
      std::log2(2 * glm::length(scene::centre_of(kPicture)) / kPicture.height);
  scene.view = {centre,
                Decimal::from_log2(2 + log2_diameter_in_heights - approach.log2_radius - kLog2Margin)};
  planner.forget_orbits();
  return planner.plan(scene, render::Framing::whole(kPicture), {approach.step + 1}, progress).reference;
}

}  // namespace

std::shared_ptr<const deep::Reference> ShortOrbits::find(const render::Planner& planner,
                                                         const deep::Reference& deep,
                                                         const scene::Scene& scene, Size picture,
                                                         const Progress& progress) {
  const deep::ReferenceNeed& need = deep.built_for;
  if (need.program || need.fractal.julia || scene.fractal != need.fractal) return nullptr;
  const double log2_reach =
      log2_scale_of(scene.view, picture) - scene::Lens(scene.view, picture).octaves() + kLog2NucleusReach;
  const auto approach = std::ranges::find_if(
      deep.approaches, [&](const deep::Approach& each) { return each.log2_radius < log2_reach; });
  if (approach == deep.approaches.end() || approach->step > kLongestShortOrbit ||
      approach->step >= deep.centre_steps)
    return nullptr;
  std::shared_ptr<const deep::Reference>& orbit = orbits_[approach->step];
  if (!orbit || orbit->built_for.centre != need.centre)
    orbit = orbit_ending_at(*approach, planner, scene, need.centre, progress);
  return orbit;
}

}  // namespace mandelscope::output
