#include "viewport/surface.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/stopwatch.hpp"
#include "viewport/pace.hpp"

namespace mandelscope::viewport {
namespace {

// A box of that share of each side, as near to centred on the focus as fits.
Region box_around(Size size, glm::dvec2 focus, double share) {
  const glm::dvec2 whole(size.width, size.height);
  const glm::dvec2 extent = glm::ceil(whole * share);
  const glm::ivec2 corner(glm::clamp(focus - extent / 2.0, glm::dvec2(0.0), whole - extent));
  return {corner.x, corner.y, static_cast<int>(extent.x), static_cast<int>(extent.y)};
}

double samples_in(const Pass& pass) {
  return static_cast<double>(pass.region.size().area()) / (pass.stride * pass.stride);
}

}  // namespace

std::vector<Pass> single_pass(Size size) {
  return {{Region::whole(size), 1}};
}

std::vector<Pass> gradual_passes(Size size, glm::dvec2 focus) {
  const Region whole = Region::whole(size);
  return {{whole, render::SampleGrid::kMaxStride}, {whole, 8}, {whole, 4},
          {box_around(size, focus, 0.3), 1},       {whole, 2}, {box_around(size, focus, 0.55), 1},
          {box_around(size, focus, 0.8), 1},       {whole, 1}};
}

Surface::Surface(render::Backend& backend, Size size)
    : grid_(backend.make_grid(size)), canvas_(backend.make_canvas(size)) {}

bool Surface::holds(const scene::Scene& scene) const {
  return !passes_.empty() && scene_.view == scene.view && scene::same_iteration(scene_, scene);
}

std::optional<glm::ivec2> Surface::shift_to(const scene::Scene& scene) const {
  // Far below the 1/20 pixel by which a right pixel may be out of place.
  constexpr double kTolerance = 1e-6;
  if (passes_.empty() || !scene::same_iteration(scene_, scene) || scene_.view.zoom != scene.view.zoom ||
      scene_.view.transform != scene.view.transform || !scene_.view.is_flat() || !scene.view.is_flat()) {
    return std::nullopt;
  }
  if (task_.recurrence && task_.recurrence->depends_on_picture) return std::nullopt;
  const glm::dvec2 shift = scene::position_map(scene_.view, size(), scene.view, size()).shift;
  const glm::dvec2 whole = glm::round(shift);
  const bool overlaps = std::abs(whole.x) < size().width && std::abs(whole.y) < size().height;
  if (!overlaps || glm::distance(shift, whole) > kTolerance) return std::nullopt;
  return glm::ivec2(whole);
}

void Surface::begin(const scene::Scene& scene, const render::Task& task, std::vector<Pass> passes) {
  grid_->begin(task);
  start(scene, task, std::move(passes));
}

void Surface::begin_shifted(const scene::Scene& scene, const render::Task& task, glm::ivec2 shift,
                            std::vector<Pass> passes) {
  grid_->begin_shifted(task, shift.x, shift.y);
  start(scene, task, std::move(passes));
  is_shifted_ = true;
}

void Surface::restart_passes(std::vector<Pass> passes) {
  grid_->begin_shifted(task_, 0, 0);
  passes_ = std::move(passes);
  pass_ = 0;
  enqueue_pass();
}

void Surface::start(const scene::Scene& scene, const render::Task& task, std::vector<Pass> passes) {
  scene_ = scene;
  task_ = task;
  passes_ = std::move(passes);
  pass_ = 0;
  reached_limit_ = task.limit;
  has_ended_a_pass_ = false;
  is_shifted_ = false;
  busy_seconds_ = 0;
  statistics_.reset();
  enqueue_pass();
}

void Surface::enqueue_pass() {
  grid_->enqueue(passes_[pass_].region, passes_[pass_].stride);
}

bool Surface::advance() {
  statistics_.reset();
  const Stopwatch stopwatch;
  const bool ended = grid_->advance(kSliceSeconds);
  busy_seconds_ += stopwatch.seconds();
  if (ended) {
    reached_limit_ = task_.limit;
    has_ended_a_pass_ = true;
  }
  return ended;
}

void Surface::raise_limit(const render::Task& task) {
  task_ = task;
  grid_->raise_limit(task);
  enqueue_pass();
}

void Surface::next_pass() {
  ++pass_;
  if (!is_finished()) enqueue_pass();
}

void Surface::finish(const std::function<void()>& between_slices) {
  while (!is_finished()) advance() ? next_pass() : between_slices();
}

const std::shared_ptr<const colour::Statistics>& Surface::statistics() {
  if (!statistics_) statistics_ = std::make_shared<colour::Statistics>(grid_->statistics());
  return statistics_;
}

double Surface::fraction_done() const {
  if (is_finished()) return 1;
  const double before = pass_ == 0 ? 0 : samples_in(passes_[pass_ - 1]);
  return std::lerp(before, samples_in(passes_[pass_]), grid_->fraction_done()) / samples_in(passes_.back());
}

std::shared_ptr<const Picture> Surface::picture(const scene::Look& look, scene::ContrastRange range,
                                                Picture::Role role, ThreadPool& pool) {
  scene::Scene scene = scene_;
  scene.look = look;
  return picture_of(*canvas_, size(), std::move(scene), range, role, pool);
}

Surface& sized(std::optional<Surface>& slot, render::Backend& backend, Size size) {
  if (!slot || slot->size() != size) slot.emplace(backend, size);
  return *slot;
}

}  // namespace mandelscope::viewport
