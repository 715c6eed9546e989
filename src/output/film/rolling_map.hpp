#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "output/film/film_planner.hpp"

namespace mandelscope::output {

// The most samples of a scene that one grid of the device holds.
std::size_t most_samples(const render::DeviceInfo& device, const scene::Scene& scene);

// The part of a passage's exponential map that the present frame needs. It is kept in a FrameMaker, where new
// strips take the places of those that have left the picture. The arguments must outlive it.
class RollingMap {
 public:
  RollingMap(devices::Engine& engine, FilmPlanner& planner, render::FrameMaker& maker,
             const Storyboard& board, const Passage& passage, Size size, Effort& effort);

  const Passage& passage() const { return passage_; }
  bool serves(const scene::Scene& scene) const {
    return samples_serve(scene_, scene) && map_.covers(scene.view);
  }

  // Computes the strips that are missing, and adds a sample at each point of the pattern.
  void paint(int picture, const scene::View& view, const colour::Shading& shading,
             std::span<const glm::dvec2> pattern, const Progress& progress);

 private:
  struct TierState {
    // Each strip's iteration limit: the highest of any frame that shows it. A frame hides what escapes after
    // its own.
    std::map<std::int64_t, std::uint64_t> limits;
    std::vector<std::optional<std::int64_t>> slots;
    std::unique_ptr<render::SampleGrid> grid;
  };

  void compute(std::size_t tier, std::int64_t strip, const Progress& progress);

  devices::Engine& engine_;
  FilmPlanner& planner_;
  render::FrameMaker& maker_;
  const Passage& passage_;
  Size size_;
  Effort& effort_;
  scene::Scene scene_;
  ExponentialMap map_;
  int sectors_;
  std::optional<scene::ChannelSet> channels_;  // known from the first task
  std::vector<TierState> tiers_;
};

}  // namespace mandelscope::output
