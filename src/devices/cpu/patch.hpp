#pragma once

#include <atomic>
#include <chrono>
#include <cmath>
#include <memory>
#include <span>

#include "devices/cpu/channel_store.hpp"
#include "devices/cpu/formula_machines.hpp"
#include "devices/cpu/polar_grid.hpp"
#include "devices/cpu/step_table.hpp"
#include "render/plan/task.hpp"
#include "render/polar.h"
#include "render/region_queue.hpp"
#include "render/scatter.h"
#include "scene/sample.hpp"

namespace mandelscope::devices {

// A sample to compute.
struct SamplePlace {
  glm::dvec2 point;         // in units of 2^task.exponent
  glm::ivec2 pixel;         // in the whole picture
  std::uint32_t index = 0;  // in its grid
  std::uint32_t block = 0;  // neighbours that may walk together have the same, and follow each other
};

// Where a pixel's sample lies, from the picture's middle or the lens's origin.
inline glm::dvec2 sample_position(const render::Task& task, glm::ivec2 pixel) {
  glm::dvec2 offset = glm::dvec2(pixel);
  if (task.framing.scatter != 0) {
    SCATTERED_PLACE(place, task.framing.scatter, static_cast<uint>(pixel.x), static_cast<uint>(pixel.y))
    offset += glm::dvec2(PLACE_ACROSS(static_cast<float>, place), PLACE_DOWN(static_cast<float>, place));
  }
  return offset + task.to_middle();
}

// The place of a grid's sample (x, y).
inline SamplePlace place_at(const render::Task& task, int x, int y) {
  const glm::ivec2 pixel(task.framing.region.x + x, task.framing.region.y + y);
  glm::dvec2 offset = sample_position(task, pixel);
  if (!task.lens.is_flat()) offset = task.lens.offset_at(offset);

  if (task.framing.turn > 0) {
    glm::vec2 polar(offset);
    const float step = task.framing.polar_step();
    TO_POLAR_OFFSET(std::exp, polar.x, polar.y, step)
    offset = polar;
  }
  return {task.origin + task.axes * offset, pixel,
          static_cast<std::uint32_t>(y) * task.framing.region.width + x};
}

// Where a stopped sample of z^2 + c goes on from.
struct SavedPoint {
  double re;
  double im;
  int exponent;
  std::uint32_t position;
};

// What the patches of one grid share. Each writes only its own samples.
struct PatchContext {
  render::Task task;
  std::span<scene::Sample> samples;
  std::span<SavedPoint> saved;
  ChannelStore* channels = nullptr;  // null in a task with none
  // Points saved with a lower count belong to another reference.
  std::uint64_t first_resumable_count = 0;
  std::shared_ptr<const StepTable> steps;
  int circuit_tolerance_exponent = kZeroExponent;  // the task's
  PolarGrid polar;

  // For the task's program.
  std::shared_ptr<const AnyFormulaMachines> machines;
  std::span<double> saved_words;  // each sample's state and position; none if stopped samples start again
  std::atomic<bool>* has_doubts = nullptr;
  bool has_no_doubts = false;  // whether every result is taken as it comes

  std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(task.framing.region.width) + x;
  }
  bool can_resume(const scene::Sample& sample) const {
    return sample.can_resume() && sample.count() >= first_resumable_count;
  }
  Tallies make_tallies(std::size_t lanes) const {
    return {channels != nullptr ? channels->plan().words : 0, lanes};
  }
  // The point of sample (x, y), in units of 2^task.exponent.
  glm::dvec2 point_at(int x, int y) const {
    return task.framing.turn > 0 ? task.origin + task.axes * polar.offset_at(x, y)
                                 : place_at(task, x, y).point;
  }
};

using Deadline = std::chrono::steady_clock::time_point;

inline bool has_passed(Deadline deadline) {
  return std::chrono::steady_clock::now() >= deadline;
}

// The work on a few samples. Its results do not depend on when it is interrupted.
class Patch {
 public:
  static constexpr int kSide = 32;

  virtual ~Patch() = default;
  // Makes some progress even if the deadline has passed. True once all its samples are final.
  virtual bool run(Deadline deadline) = 0;
};

// A patch for z^2 + c, and a lattice of at most kSide by kSide samples, with the best SIMD instructions that
// the machine has.
std::unique_ptr<Patch> make_plain_patch(const PatchContext& context, const render::Lattice& lattice);
std::unique_ptr<Patch> make_perturbed_patch(const PatchContext& context, const render::Lattice& lattice);
// The patches for a task that has a program: one plain, and one perturbed.
std::unique_ptr<Patch> make_formula_loop(const PatchContext& context, std::vector<SamplePlace> places);
std::unique_ptr<Patch> make_formula_walker(const PatchContext& context, std::vector<SamplePlace> places);

}  // namespace mandelscope::devices
