#pragma once

#include <memory>
#include <optional>

#include "devices/engine.hpp"

namespace mandelscope::landscape {

// The flat view whose statistics stand for a tilted one's. It is wider, as a tilted camera sees further.
scene::View surveyed_view(const scene::View& view);

// A small flat picture of the ground in sight, which gives a landscape its iteration limit and its contrast.
class Survey {
 public:
  struct Findings {
    scene::Scene scene;  // flat
    std::uint64_t limit = 0;
    std::shared_ptr<const colour::Statistics> statistics;
  };

  Survey(devices::Engine& engine, int rows) : engine_(engine), rows_(rows) {}

  // Works for about that long. True once its findings are of this scene. With `finishes_first`, work on
  // another scene is finished before this one is begun, so that steady motion still gets findings.
  bool advance(const scene::Scene& scene, Size picture, bool finishes_first, double seconds,
               const Progress& progress);
  // The latest findings that were completed, which may be of an earlier scene.
  const std::optional<Findings>& findings() const { return findings_; }
  // Forgets the findings and the limit, so that the next scene takes nothing from those before it.
  void forget();

  // A point near `focus` that is worth diving to. Only straight after `advance` has given new findings.
  std::optional<DecimalComplex> detail_near(const DecimalComplex& focus);

  double reference_seconds() const { return reference_seconds_; }
  std::uint64_t samples_computed() const { return samples_computed_; }

 private:
  void begin(const scene::Scene& flat, Size size, const Progress& progress);

  devices::Engine& engine_;
  int rows_;
  render::LimitSchedule schedule_;
  std::unique_ptr<render::SampleGrid> grid_;
  std::optional<scene::Scene> under_way_;
  render::Task task_;
  std::optional<Findings> findings_;
  double reference_seconds_ = 0;
  std::uint64_t samples_computed_ = 0;
};

}  // namespace mandelscope::landscape
