#include "viewport/refiner.hpp"

#include <glm/common.hpp>
#include <utility>

#include "model/navigation.hpp"
#include "platform/machine.hpp"
#include "viewport/detail.hpp"

namespace mandelscope {
namespace {

constexpr double kSliceSeconds = 0.008;
// A view that has no picture yet keeps a newer one waiting this long. Otherwise steady motion would show
// none.
constexpr double kPatience = 0.07;
constexpr double kRelatedOctaves = 12;
constexpr double kBackdropOctaves = 4;

// The R2 sequence: any number of its first points lie evenly in the pixel, starting at its centre.
glm::dvec2 jitter_of(int sample) {
  return glm::fract(glm::dvec2(0.7548776662466927, 0.5698402909980532) * static_cast<double>(sample) + 0.5) -
         0.5;
}

}  // namespace

Refiner::Refiner(Engine& engine, Mailbox& mailbox)
    : backend_(engine.backend()),
      mailbox_(mailbox),
      tasks_(engine.planner(), mailbox),
      presenter_(mailbox),
      pace_(backend_.device().is_gpu) {}

void Refiner::serve(const DrawRequest& request) {
  take_up(request);
  draw_picture();
  tasks_.cancel();
  set_phase(Phase::Smoothing);
  send_snapshot();
  mailbox_.throw_if_superseded(0);
  presenter_.settle(*main_);
  prepare_backdrop();
  if (request_.scene.look.animation == 0) {
    antialias();
    release_free_memory();
    return set_phase(Phase::Done);
  }
  for (set_phase(Phase::Animating);; presenter_.show(*main_)) presenter_.await_frame();
}

void Refiner::take_up(const DrawRequest& request) {
  if (request.scene.fractal != request_.scene.fractal ||
      !are_near(request.scene.view, request_.scene.view, request.size, kRelatedOctaves)) {
    tasks_.limits().forget();
    presenter_.forget_contrast();
  }
  request_ = request;
  since_request_ = {};
  has_shown_request_ = false;
  presenter_.set_look(request.scene.look);
}

void Refiner::draw_picture() {
  sized(main_, request_.size);
  if (!main_->holds(request_.scene) && !begin_from_kept_samples()) begin_afresh();
  const bool was_finished = main_->is_finished();
  refine();
  if (!was_finished && !is_shifted_) {
    pace_.learn(1, main_->busy_seconds() + presenter_.show_seconds(*main_));
    mailbox_.post([&](ViewportNews& news) { news.status.seconds = main_->busy_seconds(); });
  }
  show(*main_);
}

bool Refiner::begin_from_kept_samples() {
  const std::optional<glm::ivec2> shift = main_->shift_to(request_.scene);
  if (!shift) return false;
  const auto task = tasks_.if_ready(request_.scene, Framing::whole(request_.size), main_->task().limit);
  if (!task) return false;
  const bool quick = pace_.divisor() == 1;
  main_->begin_shifted(request_.scene, *task, *shift,
                       quick ? single_pass(request_.size) : gradual_passes(request_.size, request_.focus));
  is_shifted_ = true;
  return true;
}

void Refiner::begin_afresh() {
  const Scene& scene = request_.scene;
  const Framing framing = Framing::whole(request_.size);
  const std::optional<Task> ready = tasks_.if_ready(scene, framing, Planner::Fit::Exact);
  if (!ready) tasks_.prepare(scene, framing);
  if (!ready || pace_.divisor() > 1) {
    const Framing small = Framing::whole(reduced(request_.size, pace_.divisor()));
    if (const std::optional<Task> task = tasks_.if_ready(scene, small, Planner::Fit::Rough)) {
      draw_preview(*task);
      mailbox_.throw_if_superseded(0);
    } else if (!has_shown_anything_) {
      draw_stand_in();
    }
  }
  const Task task = tasks_.await(scene, framing, 0);
  const bool quick = pace_.divisor() == 1;
  main_->begin(scene, task,
               quick ? single_pass(request_.size) : gradual_passes(request_.size, request_.focus));
  is_shifted_ = false;
}

void Refiner::draw_preview(const Task& task) {
  constexpr double kLongestSeconds = 0.3;
  const int divisor = pace_.divisor();
  Surface& preview = sized(preview_, task.framing.picture);
  if (!preview.holds(request_.scene)) preview.begin(request_.scene, task, single_pass(preview.size()));
  try {
    while (!preview.is_finished() && preview.busy_seconds() < kLongestSeconds) step(preview, kPatience);
  } catch (const Cancelled&) {
    pace_.learn(divisor, std::max(Pace::kBudgetSeconds, 2 * preview.busy_seconds()));
    if (is_presentable(preview)) show(preview);
    throw;
  }
  pace_.learn(divisor, preview.busy_seconds() + presenter_.show_seconds(preview));
  if (is_presentable(preview)) show(preview);
}

// The whole set, for a window that opens on a place whose orbit takes a while.
void Refiner::draw_stand_in() {
  const Scene whole{home_view(request_.scene.fractal), request_.scene.fractal};
  Surface& preview = sized(preview_, reduced(request_.size, 2));
  const auto task = tasks_.if_ready(whole, Framing::whole(preview.size()), Planner::Fit::Rough);
  if (!task) return;
  preview.begin(whole, *task, single_pass(preview.size()));
  while (!preview.advance(kSliceSeconds)) mailbox_.throw_if_superseded(kPatience);
  presenter_.show(preview);
  presenter_.forget_contrast();
  has_shown_anything_ = true;
}

void Refiner::refine() {
  Surface& main = *main_;
  const Stopwatch stopwatch;
  while (!main.is_finished()) {
    const bool hoped_to_be_quick = main.is_in_first_pass() && main.is_in_last_pass();
    if (hoped_to_be_quick && main.busy_seconds() > 1.5 * Pace::kBudgetSeconds) {
      pace_.learn(1, 2 * main.busy_seconds());
      main.restart_passes(gradual_passes(request_.size, request_.focus));
    }
    // The first picture of a request waits for one frame's worth of work, the later ones until they are due.
    const bool due =
        has_shown_request_ ? presenter_.is_due() : stopwatch.seconds() > Pace::kBudgetSeconds / 2;
    if (due && is_presentable(main)) show(main);
    step(main, has_shown_request_ ? 0 : kPatience);
    mailbox_.set_fraction(main.fraction_done());
  }
}

void Refiner::step(Surface& surface, double patience) {
  mailbox_.throw_if_superseded(patience);
  if (!surface.advance(kSliceSeconds)) return;
  if (surface.is_in_first_pass() || surface.is_in_last_pass()) {
    const bool is_final = &surface == &*main_ && surface.is_in_last_pass();
    const std::size_t samples = surface.size().area() / (surface.stride() * surface.stride());
    const auto limit = tasks_.limits().after(surface.scene(), surface.task(),
                                             {surface.grid().statistics(), samples, is_final});
    if (limit)
      return surface.raise_limit(tasks_.await_raised(surface.scene(), surface.task(), *limit, patience));
  }
  surface.next_pass();
}

// While the limit is still rising, a picture may be mostly black. It is shown only when nothing else has
// come.
bool Refiner::is_presentable(Surface& surface) const {
  constexpr double kLongestWait = 0.7;
  if (!surface.is_in_first_pass() || since_request_.seconds() > kLongestWait) return true;
  if (!surface.has_ended_a_pass()) return false;
  const Statistics statistics = surface.grid().statistics();
  return statistics.stopped < statistics.escaped / 8;
}

void Refiner::show(Surface& surface) {
  presenter_.show(surface);
  has_shown_anything_ = true;
  if (request_.seeks_detail && surface.is_finished()) seek_detail(surface);
  if (!std::exchange(has_shown_request_, true) && !backdrop_covers(4)) {
    draw_backdrop(std::max(4, pace_.divisor() * 3 / 2), 2 * kPatience);
  }
}

void Refiner::seek_detail(Surface& surface) {
  constexpr double kInterval = 0.2;
  if (since_detail_ && since_detail_->seconds() < kInterval) return;
  since_detail_ = Stopwatch();
  const View& view = surface.scene().view;
  const glm::dvec2 focus = position_map(view, request_.size, view, surface.size())(request_.focus);
  const std::optional<glm::dvec2> position = find_detail(surface.grid().samples(), surface.size(), focus);
  std::optional<DecimalComplex> point;
  if (position) point = point_at(view, surface.size(), *position);
  mailbox_.post([&](ViewportNews& news) { news.status.detail = point; });
}

// Whether the backdrop holds a view that many times as wide as the one asked for.
bool Refiner::backdrop_covers(double widening) const {
  if (!backdrop_ || !backdrop_->is_finished() || !same_iteration(backdrop_->scene(), request_.scene))
    return false;
  const PositionMap map =
      position_map(request_.scene.view, request_.size, backdrop_->scene().view, backdrop_->size());
  const glm::dvec2 middle = centre_of(request_.size);
  const glm::dvec2 reach =
      glm::abs(map(middle) - centre_of(backdrop_->size())) +
      (glm::abs(map.linear[0]) * middle.x + glm::abs(map.linear[1]) * middle.y) * widening;
  const bool is_too_coarse = reach.y * 1024 < backdrop_->size().height * widening;
  return !is_too_coarse && reach.x <= backdrop_->size().width / 2.0 &&
         reach.y <= backdrop_->size().height / 2.0;
}

// At rest there is time for a finer one, centred on the view and in its colours.
void Refiner::prepare_backdrop() {
  constexpr int kDivisor = 3;
  const bool serves =
      backdrop_covers(12) && !backdrop_covers(32) && backdrop_->size() == reduced(request_.size, kDivisor);
  serves ? presenter_.show_backdrop(*backdrop_) : draw_backdrop(kDivisor, 0);
}

void Refiner::draw_backdrop(int divisor, double patience) {
  if (!request_.has_backdrop) return;
  Scene wide = request_.scene;
  wide.view.zoom = Decimal::from_log2(wide.view.zoom.log2_abs() - kBackdropOctaves);
  const Size size = reduced(request_.size, divisor);
  const std::optional<Task> task = tasks_.if_ready(wide, Framing::whole(size), Planner::Fit::Rough);
  if (!task) return;
  Surface& backdrop = sized(backdrop_, size);
  backdrop.begin(wide, *task, single_pass(size));
  while (!backdrop.advance(kSliceSeconds)) mailbox_.throw_if_superseded(patience);
  backdrop.next_pass();
  presenter_.show_backdrop(backdrop);
}

void Refiner::antialias() {
  constexpr int kMostAutomatic = 16;
  constexpr int kLeastAutomatic = 4;
  constexpr double kAutomaticSeconds = 2;
  const int most = request_.samples > 0 ? request_.samples : kMostAutomatic;
  const Stopwatch stopwatch;
  for (int count = 1; count < most;) {
    Task task = main_->task();
    task.framing.jitter = jitter_of(count);
    Surface& jittered = sized(jittered_, request_.size);
    jittered.begin(request_.scene, task, single_pass(request_.size));
    do {
      mailbox_.throw_if_superseded(0);
      mailbox_.set_fraction((count + jittered.fraction_done()) / most);
    } while (!jittered.advance(kSliceSeconds));
    presenter_.accumulate(*main_, jittered.grid());
    ++count;
    const bool enough =
        request_.samples == 0 && count >= kLeastAutomatic && stopwatch.seconds() > kAutomaticSeconds;
    if (enough || count == most || presenter_.is_due()) presenter_.show_accumulated(*main_, count);
    if (enough) return;
  }
}

void Refiner::send_snapshot() {
  if (!std::exchange(wants_snapshot_, false)) return;
  const std::span<const Sample> samples = main_->grid().samples();
  const auto snapshot = std::make_shared<SampleSnapshot>(
      SampleSnapshot{request_.scene, main_->task(), {samples.begin(), samples.end()}});
  mailbox_.post([&](ViewportNews& news) { news.snapshot = snapshot; });
}

void Refiner::set_phase(Phase phase) {
  mailbox_.post([&](ViewportNews& news) {
    news.status.phase = phase;
    news.status.fraction = 0;
  });
}

Surface& Refiner::sized(std::optional<Surface>& surface, Size size) {
  if (!surface || surface->size() != size) surface.emplace(backend_, size);
  return *surface;
}

}  // namespace mandelscope
