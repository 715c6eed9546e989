#include "viewport/refiner.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "platform/machine.hpp"
#include "render/detail.hpp"
#include "render/sampler.hpp"
#include "viewport/pace.hpp"

namespace mandelscope::viewport {
namespace {

// A view with no picture yet keeps a newer one waiting this long. Otherwise steady motion would show none.
constexpr double kPatience = 0.07;
constexpr int kLeastBackdropDivisor = 4;  // in motion, a backdrop must cost less than a preview
constexpr double kBudgetOverrun = 1.5;    // past this many budgets, previews take over from whole pictures
constexpr int kEscapedPerStopped = 8;     // with fewer, a picture is too black to show

}  // namespace

Refiner::Refiner(devices::Engine& engine, Mailbox& mailbox)
    : backend_(engine.backend()),
      pool_(engine.pool()),
      mailbox_(mailbox),
      tasks_(engine.backend(), engine.planner(), mailbox),
      presenter_(mailbox, pool_),
      backdrop_(backend_, tasks_, presenter_, mailbox),
      miniatures_(engine, tasks_, mailbox),
      rendition_(engine, tasks_, miniatures_, mailbox),
      scale_(backend_.device().is_gpu) {}

void Refiner::serve(const DrawRequest& request, std::uint64_t number) {
  take_up(request, number);
  if (scene::kind_of(request.scene) == scene::PictureKind::Plane) {
    rendition_.release();
    for (State state = State::Reuse; state != State::Done;) state = run(state);
    if (request_.miniatures) miniatures_.draw(request_, picture_->task().limit);
  } else {
    rendition_.serve(request);
  }
  release_free_memory();
  set_phase(Phase::Done);
}

Refiner::State Refiner::run(State state) {
  constexpr std::array kStates{&Refiner::reuse,      &Refiner::preview,   &Refiner::begin,
                               &Refiner::first_show, &Refiner::surround,  &Refiner::sharpen,
                               &Refiner::settle,     &Refiner::antialias, &Refiner::animate};
  static_assert(kStates.size() == static_cast<std::size_t>(State::Done));
  return (this->*kStates[static_cast<std::size_t>(state)])();
}

void Refiner::take_up(const DrawRequest& request, std::uint64_t number) {
  if (scene::kind_of(request.scene) != scene::kind_of(request_.scene) ||
      request.scene.fractal != request_.scene.fractal ||
      request.scene.view.warp != request_.scene.view.warp ||
      !scene::are_near(request.scene.view, request_.scene.view, request.size, scene::kRelatedOctaves)) {
    tasks_.limits().forget();
    presenter_.forget_contrast();
  }
  request_ = request;
  since_request_ = {};
  presenter_.set_colours(request.scene);
  const bool is_kept = picture_ && picture_->size() == request.size && picture_->holds(request.scene);
  mailbox_.post([&](ViewportNews& news) {
    news.status.request = number;
    if (!is_kept) news.status.seconds = 0;
    news.status.phase = Phase::Drawing;
    news.status.fraction = 0;
  });
}

Refiner::State Refiner::reuse() {
  Surface& picture = sized(picture_, backend_, request_.size);
  if (picture.holds(request_.scene)) return State::FirstShow;
  const std::optional<glm::ivec2> shift = picture.shift_to(request_.scene);
  if (!shift) return State::Preview;
  const auto task =
      tasks_.if_ready(request_.scene, render::Framing::whole(request_.size), picture.task().limit);
  if (!task) return State::Preview;
  picture.begin_shifted(request_.scene, *task, *shift, passes());
  return State::FirstShow;
}

Refiner::State Refiner::preview() {
  constexpr double kLongestSeconds = 0.3;
  const scene::Scene& scene = request_.scene;
  const int divisor = scale_.divisor();
  const bool has_orbit =
      tasks_.if_ready(scene, render::Framing::whole(request_.size), render::Planner::Fit::Exact).has_value();
  if (has_orbit && divisor == 1) return State::Begin;
  if (!has_orbit) tasks_.prepare(scene, render::Framing::whole(request_.size));
  const Size size = reduced(request_.size, divisor);
  const std::optional<render::Task> task =
      tasks_.if_ready(scene, render::Framing::whole(size), render::Planner::Fit::Rough);
  if (!task) {
    if (!presenter_.has_shown_anything()) show_stand_in();
    return State::Begin;
  }
  Surface& small = sized(preview_, backend_, size);
  if (!small.holds(scene)) small.begin(scene, *task, single_pass(size));
  double seconds = 0;
  try {
    while (!small.is_finished() && small.busy_seconds() < kLongestSeconds) step(small, kPatience);
    seconds = small.busy_seconds() + presenter_.show_seconds(small);
  } catch (const Cancelled&) {
    // A cancelled preview is still shown. The next state will see the new order.
    seconds = std::max(PreviewScale::kBudgetSeconds, 2 * small.busy_seconds());
  }
  scale_.learn(divisor, seconds);
  if (!is_presentable(small)) {
    mailbox_.throw_if_superseded(0);
    return State::Begin;
  }
  show(small);
  return State::Surround;
}

// The whole set, for a window that opens on a place whose orbit takes a while.
void Refiner::show_stand_in() {
  const scene::Scene whole{catalogue::home_view(request_.scene.fractal), request_.scene.fractal};
  Surface& small = sized(preview_, backend_, reduced(request_.size, 2));
  const auto task = tasks_.if_ready(whole, render::Framing::whole(small.size()), render::Planner::Fit::Rough);
  if (!task) return;
  small.begin(whole, *task, single_pass(small.size()));
  small.finish([&] { mailbox_.throw_if_superseded(kPatience); });
  presenter_.set_colours({.look = request_.scene.look});
  presenter_.show(small);
  presenter_.set_colours(request_.scene);
  presenter_.forget_contrast();
}

Refiner::State Refiner::begin() {
  const bool has_preview = preview_ && preview_->holds(request_.scene) && is_presentable(*preview_);
  if (has_preview) mailbox_.throw_if_superseded(0);
  picture_->begin(request_.scene, tasks_.await(request_.scene, render::Framing::whole(request_.size), 0),
                  passes());
  return has_preview ? State::Sharpen : State::FirstShow;
}

// Waits for a frame's worth of work.
Refiner::State Refiner::first_show() {
  const Stopwatch stopwatch;
  while (!picture_->is_finished() &&
         (stopwatch.seconds() < PreviewScale::kBudgetSeconds / 2 || !is_presentable(*picture_)))
    step_picture(kPatience);
  show(*picture_);
  return State::Surround;
}

Refiner::State Refiner::surround() {
  backdrop_.keep_up(request_, std::max(kLeastBackdropDivisor, scale_.divisor() * 3 / 2), 2 * kPatience);
  if (!picture_->holds(request_.scene)) return State::Begin;
  return picture_->is_finished() ? State::Settle : State::Sharpen;
}

Refiner::State Refiner::sharpen() {
  while (!picture_->is_finished()) {
    if (presenter_.is_due() && is_presentable(*picture_)) show(*picture_);
    step_picture(0);
  }
  show(*picture_);
  return State::Settle;
}

Refiner::State Refiner::settle() {
  tasks_.cancel();
  std::shared_ptr<const SampleSnapshot> snapshot;
  if (std::exchange(wants_snapshot_, false)) {
    const std::span<const scene::Sample> samples = picture_->grid().samples();
    snapshot = std::make_shared<SampleSnapshot>(
        SampleSnapshot{request_.scene, picture_->task(), {samples.begin(), samples.end()}});
  }
  const double undecided =
      render::undecided_share(picture_->task(), {*picture_->statistics(), request_.size.area()});
  mailbox_.post([&](ViewportNews& news) {
    news.status.undecided_share = undecided;
    if (snapshot) news.snapshot = snapshot;
    news.status.seconds = picture_->busy_seconds();
    news.status.is_shifted = picture_->is_shifted();
  });
  set_phase(Phase::Smoothing);
  mailbox_.throw_if_superseded(0);
  presenter_.settle(*picture_);
  backdrop_.perfect(request_);
  const bool is_still = request_.scene.look.animation == 0;
  // Other fractals may each need an orbit, so they wait until the picture is smooth.
  const auto has_fractal = [](const colour::Variant& variant) { return variant.fractal.has_value(); };
  if (request_.miniatures && (!is_still || std::ranges::none_of(*request_.miniatures, has_fractal)))
    miniatures_.draw(request_, picture_->task().limit);
  return is_still ? State::Antialias : State::Animate;
}

// Anti-aliases with an export's sample positions, so that both give the same picture.
Refiner::State Refiner::antialias() {
  constexpr double kAutomaticSeconds = 2;

  if (request_.samples == 1) return State::Done;
  const Stopwatch stopwatch;
  if (!extra_ || extra_->size() != request_.size) {
    extra_.reset();
    extra_ = backend_.make_grid(request_.size);
  }
  render::Sampler sampler(request_.samples, Region::whole(request_.size), pool_);
  picture_->canvas().clear();
  int count = 0;
  int shown = 0;
  while (const std::optional<render::Round> round = sampler.next(picture_->canvas())) {
    mailbox_.throw_if_superseded(0);
    if (!round->is_at_centres()) {
      extra_->begin(round->applied_to(picture_->task()));
      round->parts.empty() ? extra_->enqueue(Region::whole(request_.size), 1)
                           : extra_->enqueue_parts(round->parts);
      while (!extra_->advance(kSliceSeconds)) {
        mailbox_.throw_if_superseded(0);
        mailbox_.set_fraction((count + extra_->fraction_done()) / sampler.most_rounds());
      }
    }
    presenter_.accumulate(*picture_, round->is_at_centres() ? picture_->grid() : *extra_, round->scatter);
    if (++count < scene::kLeastAutomaticSamples) continue;
    if (request_.samples == scene::kAutomaticSamples && stopwatch.seconds() > kAutomaticSeconds) break;
    if (!presenter_.is_due()) continue;
    presenter_.show_accumulated(*picture_, count);
    shown = count;
  }
  if (shown != count) presenter_.show_accumulated(*picture_, count);
  return State::Done;
}

// Cycles the palette until an order throws Cancelled.
Refiner::State Refiner::animate() {
  set_phase(Phase::Animating);
  while (true) {
    presenter_.await_frame();
    presenter_.show(*picture_);
  }
}

void Refiner::step(Surface& surface, double patience) {
  mailbox_.throw_if_superseded(patience);
  if (!surface.advance()) return;
  if (surface.is_in_first_pass() || surface.is_in_last_pass()) {
    const render::PassResult pass{*surface.statistics(),
                                  surface.size().area() / (surface.stride() * surface.stride()),
                                  &surface == &*picture_ && surface.is_in_last_pass()};
    if (const auto limit = tasks_.limits().after(surface.scene(), surface.task(), pass))
      return surface.raise_limit(tasks_.await_raised(surface.scene(), surface.task(), *limit, patience));
  }
  surface.next_pass();
}

// A step of the whole picture, which also learns how long one takes.
void Refiner::step_picture(double patience) {
  Surface& picture = *picture_;
  const bool hoped_to_be_quick = picture.is_in_first_pass() && picture.is_in_last_pass();
  if (hoped_to_be_quick && picture.busy_seconds() > kBudgetOverrun * PreviewScale::kBudgetSeconds) {
    scale_.learn(1, 2 * picture.busy_seconds());
    picture.restart_passes(gradual_passes(request_.size, request_.focus));
  }
  step(picture, patience);
  mailbox_.set_fraction(picture.fraction_done());
  if (picture.is_finished() && !picture.is_shifted())
    scale_.learn(1, picture.busy_seconds() + presenter_.show_seconds(picture));
}

std::vector<Pass> Refiner::passes() const {
  return scale_.divisor() == 1 ? single_pass(request_.size) : gradual_passes(request_.size, request_.focus);
}

// While the limit is still rising, a picture may be mostly black. It is shown only when nothing else has
// come.
bool Refiner::is_presentable(Surface& surface) const {
  constexpr double kLongestWait = 0.7;
  if (!surface.is_in_first_pass() || since_request_.seconds() > kLongestWait) return true;
  return surface.has_ended_a_pass() &&
         surface.statistics()->stopped < surface.statistics()->escaped / kEscapedPerStopped;
}

void Refiner::show(Surface& surface) {
  constexpr double kDetailSeconds = 0.2;
  presenter_.show(surface);
  if (!request_.seeks_detail || !surface.is_finished()) return;
  if (since_detail_ && since_detail_->seconds() < kDetailSeconds) return;
  since_detail_ = Stopwatch();
  const scene::View& view = surface.scene().view;
  const glm::dvec2 focus = scene::position_map(view, request_.size, view, surface.size())(request_.focus);
  std::optional<DecimalComplex> point;
  if (const auto position = render::find_detail(surface.grid().samples(), surface.size(), focus))
    point = scene::point_at(view, surface.size(), *position);
  mailbox_.post([&](ViewportNews& news) { news.status.detail = point; });
}

void Refiner::set_phase(Phase phase) {
  mailbox_.post([&](ViewportNews& news) {
    news.status.phase = phase;
    news.status.fraction = 0;
  });
}

}  // namespace mandelscope::viewport
