#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "output/film/exposure_curve.hpp"
#include "output/film/short_orbits.hpp"
#include "renditions/renditions.hpp"

namespace mandelscope::output {

// All that decides a frame's picture.
struct Exposed {
  scene::Scene scene;
  scene::Contrast contrast;
  std::uint64_t limit = 0;

  colour::Shading shading(double picture_height) const {
    return {scene.look, contrast, limit, picture_height};
  }
  bool operator==(const Exposed&) const = default;
};

// Measures a film, gives its warnings, and plans its tasks. One reference orbit serves all that is near a
// stop, but for its ShortOrbits. A task does not depend on what was planned before it, so a run can begin at
// any frame. The arguments must outlive it.
class FilmPlanner {
 public:
  FilmPlanner(devices::Engine& engine, const VideoJob& job, const Storyboard& board, Effort& effort,
              const Progress& progress);

  const ExposureCurve& exposures(std::size_t take) const { return exposures_[take]; }
  // The scene is that of the take at that frame.
  Exposed exposed(scene::Scene scene, std::size_t take, int frame) const;
  render::Task plan(const Passage& passage, const scene::Scene& scene, const render::Framing& framing,
                    std::uint64_t limit, const Progress& progress);
  // The rendition that takes the place of a task, for any kind of picture but the plane.
  render::Rendition& rendition_for(const Passage& passage, const scene::Scene& scene,
                                   const Progress& progress);

 private:
  // What the passages around one stop's centre need.
  struct StopPlan {
    std::optional<int> deepest_frame;
    bool is_mapped = false;
    std::uint64_t limit = 0;
    std::shared_ptr<const deep::Reference> measured_with;  // while there is room for it
  };

  void plan_stops();
  void hold_orbit(const Passage& passage, const Progress& progress);
  void warn_of_scenes(const Progress& progress);
  void warn_of_exposures();
  void measure(const Progress& progress);
  std::shared_ptr<const deep::Reference> orbit_of(std::size_t stop, std::optional<std::uint64_t> limit,
                                                  const Progress& progress);

  std::shared_ptr<const deep::Reference> short_orbit_for(const deep::Reference* deep,
                                                         const scene::Scene& scene, Size picture,
                                                         const Progress& progress);

  devices::Engine& engine_;
  const VideoJob& job_;
  const Storyboard& board_;
  Effort& effort_;
  std::vector<ExposureCurve> exposures_;  // for each take
  std::vector<StopPlan> stop_plans_;      // for each stop
  std::optional<std::size_t> stop_;       // whose orbit is held
  std::shared_ptr<const deep::Reference> orbit_;
  ShortOrbits short_orbits_;
  renditions::Renditions renditions_{engine_};
};

}  // namespace mandelscope::output
