#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "output/film/keyframe_plan.hpp"

namespace mandelscope::output {

// The most samples of a scene that one grid of the device holds.
std::size_t most_samples(const render::DeviceInfo& device, const scene::Scene& scene);

// The part of a passage's exponential map that the present frame needs. It is kept in a FrameMaker, where new
// strips take the places of those that have left the picture. The arguments must outlive it.
class RollingMap {
 public:
  RollingMap(devices::Engine& engine, FilmPlanner& planner, render::FrameMaker& maker,
             const Storyboard& board, const Passage& passage, const VideoJob& job, Effort& effort,
             const Progress& progress);

  const Passage& passage() const { return passage_; }
  bool serves(const scene::Scene& scene) const {
    return samples_serve(scene_, scene) && map_.covers(scene.view);
  }

  // Computes the strips that are missing, and adds a sample at each point of the pattern.
  void paint(int picture, const Exposed& wanted, std::span<const glm::dvec2> pattern,
             const Progress& progress);
  // Instead makes picture 0 from keyframes. False if that frame has none.
  bool paint_from_keyframes(int frame, const scene::View& view, const Progress& progress);

 private:
  struct TierState {
    // Each strip's iteration limit: the highest of any frame that shows it. A frame hides what escapes after
    // its own.
    std::map<std::int64_t, std::uint64_t> limits;
    std::vector<std::optional<std::int64_t>> slots;
    std::unique_ptr<render::SampleGrid> grid;
  };

  // A keyframe that the FrameMaker holds.
  struct HeldKey {
    std::optional<std::size_t> index;
    scene::View view;
  };

  void roll_to(double log2_scale, double log2_widest, const Progress& progress);
  void compute(std::size_t tier, std::int64_t strip, const Progress& progress);
  render::Projection projection_of(const Exposed& wanted, glm::dvec2 offset, std::size_t index,
                                   std::size_t count) const;
  // Gives its view.
  scene::View paint_keyframe(int slot, const KeyframePlan::Key& key, const Progress& progress);

  devices::Engine& engine_;
  FilmPlanner& planner_;
  render::FrameMaker& maker_;
  const Storyboard& board_;
  const Passage& passage_;
  const VideoJob& job_;
  Effort& effort_;
  scene::Scene scene_;
  std::optional<KeyframePlan> keyframes_;
  std::array<HeldKey, 2> held_keys_;  // an even one and an odd one
  ExponentialMap map_;
  int sectors_;
  std::optional<scene::ChannelSet> channels_;  // known from the first task
  std::vector<TierState> tiers_;
};

}  // namespace mandelscope::output
