#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "output/film/exposure_curve.hpp"

namespace mandelscope::output {

// Measures a film, gives its warnings, and plans its tasks. One reference orbit serves all that is near a
// stop. A task does not depend on what was planned before it, so a run can begin at any frame. The arguments
// must outlive it.
class FilmPlanner {
 public:
  FilmPlanner(devices::Engine& engine, const VideoJob& job, const Storyboard& board, Effort& effort,
              const Progress& progress);

  const ExposureCurve& exposures(std::size_t take) const { return exposures_[take]; }
  render::Task plan(const Passage& passage, const scene::Scene& scene, const render::Framing& framing,
                    std::uint64_t limit, const Progress& progress);

 private:
  // What the passages around one stop's centre need.
  struct Anchor {
    std::optional<int> deepest_frame;
    bool is_mapped = false;
    std::uint64_t limit = 0;
    std::shared_ptr<const deep::Reference> measured_with;  // while there is room for it
  };

  void find_anchors();
  void warn_of_scenes(const Progress& progress);
  void warn_of_exposures();
  void measure(const Progress& progress);
  std::shared_ptr<const deep::Reference> orbit_of(std::size_t stop, std::optional<std::uint64_t> limit,
                                                  const Progress& progress);

  devices::Engine& engine_;
  const VideoJob& job_;
  const Storyboard& board_;
  Effort& effort_;
  std::vector<ExposureCurve> exposures_;  // for each take
  std::vector<Anchor> anchors_;           // for each stop
  std::optional<std::size_t> stop_;       // whose orbit is held
  std::shared_ptr<const deep::Reference> orbit_;
};

}  // namespace mandelscope::output
