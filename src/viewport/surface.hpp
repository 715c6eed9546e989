#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "render/backend.hpp"
#include "viewport/picture.hpp"

namespace mandelscope::viewport {

struct Pass {
  Region region;
  int stride = 1;
};

// Every sample in one go.
std::vector<Pass> single_pass(Size size);
// Coarse lattices of the whole picture, then every sample, from the focus outwards.
std::vector<Pass> gradual_passes(Size size, glm::dvec2 focus);

// One picture in the making: a grid, its canvas, and how far its passes have come.
class Surface {
 public:
  Surface(render::Backend& backend, Size size);

  Size size() const { return grid_->size(); }
  const scene::Scene& scene() const { return scene_; }
  const render::Task& task() const { return task_; }
  render::SampleGrid& grid() { return *grid_; }
  render::Canvas& canvas() { return *canvas_; }
  // The statistics of the samples so far. They are measured once for each state of the grid.
  const std::shared_ptr<const colour::Statistics>& statistics();

  // Whether its samples are those of that scene, whatever the look.
  bool holds(const scene::Scene& scene) const;
  // The whole pixels by which the picture moves to become that scene, if that keeps any of it.
  std::optional<glm::ivec2> shift_to(const scene::Scene& scene) const;

  void begin(const scene::Scene& scene, const render::Task& task, std::vector<Pass> passes);
  // Keeps the samples that are still in the picture.
  void begin_shifted(const scene::Scene& scene, const render::Task& task, glm::ivec2 shift,
                     std::vector<Pass> passes);
  // Goes on with other passes, keeping the samples.
  void restart_passes(std::vector<Pass> passes);

  // True when the pass has ended. Then call raise_limit, which repeats it, or next_pass.
  bool advance();
  void raise_limit(const render::Task& task);
  void next_pass();
  // Runs the passes that are left under the present limit. `between_slices` may throw.
  void finish(const std::function<void()>& between_slices);

  bool is_finished() const { return pass_ == passes_.size(); }
  bool is_in_first_pass() const { return pass_ == 0; }
  bool is_in_last_pass() const { return pass_ + 1 == passes_.size(); }
  int stride() const { return passes_[pass_].stride; }
  // The highest limit under which a pass has ended. Colouring under it shows no gaps while the limit rises.
  std::uint64_t reached_limit() const { return reached_limit_; }
  bool has_ended_a_pass() const { return has_ended_a_pass_; }
  double fraction_done() const;
  double busy_seconds() const { return busy_seconds_; }
  // Whether it kept samples of another view, so that its time says little about a whole picture.
  bool is_shifted() const { return is_shifted_; }

  // The canvas as it is, with the look's glow.
  std::shared_ptr<const Picture> picture(const scene::Look& look, scene::ContrastRange range,
                                         Picture::Role role, ThreadPool& pool);

 private:
  void start(const scene::Scene& scene, const render::Task& task, std::vector<Pass> passes);
  void enqueue_pass();

  std::unique_ptr<render::SampleGrid> grid_;
  std::unique_ptr<render::Canvas> canvas_;
  scene::Scene scene_;
  render::Task task_;
  std::vector<Pass> passes_;
  std::size_t pass_ = 0;
  std::uint64_t reached_limit_ = 0;
  bool has_ended_a_pass_ = false;
  bool is_shifted_ = false;
  double busy_seconds_ = 0;
  std::shared_ptr<const colour::Statistics> statistics_;
};

// The surface in that slot, made anew unless it has that size.
Surface& sized(std::optional<Surface>& slot, render::Backend& backend, Size size);

}  // namespace mandelscope::viewport
