#include "viewport/presenter.hpp"

#include "viewport/pace.hpp"

namespace mandelscope::viewport {

void Presenter::set_colours(const scene::Scene& scene) {
  look_ = scene.look;
  recorded_ = scene::recorded_contrast(scene);
}

void Presenter::show(Surface& surface) {
  const Stopwatch stopwatch;
  statistics_ = surface.statistics();
  recorded_ ? contrast_.set(*recorded_) : contrast_.follow(look_, *statistics_, since_shown_.seconds());
  repaint(surface);
  show_accumulated(surface, 1);
  show_seconds_ = stopwatch.seconds();
  shown_area_ = static_cast<double>(surface.size().area());
}

void Presenter::show_backdrop(Surface& surface) {
  // The backdrop's own contrast is the best guess at the colours that zooming out will arrive at.
  const scene::Contrast contrast = colour::contrast_for(look_, *surface.statistics());
  surface.canvas().clear();
  colour::Shading wide = shading(surface, contrast);
  wide.look.finishing.vignette = 0;  // its corners are not the window's
  surface.canvas().add(surface.grid(), wide);
  const auto picture = surface.picture(look_, contrast.range, Picture::Role::Backdrop, pool_);
  mailbox_.post([&](ViewportNews& news) { news.pictures.push_back(picture); });
}

void Presenter::settle(Surface& surface) {
  constexpr double kSettleSeconds = 0.3;
  if (recorded_ || statistics_->escaped == 0) return;
  const scene::Contrast from = contrast_.current();
  const scene::Contrast to = colour::contrast_for(look_, *statistics_);
  const Stopwatch stopwatch;
  while (contrast_.current() != to) {
    await_frame();
    const double left = 1 - stopwatch.seconds() / kSettleSeconds;
    contrast_.set(left > 0 ? colour::blend(from, to, 1 - left * left) : to);
    repaint(surface);
    show_accumulated(surface, 1);
  }
}

void Presenter::repaint(Surface& surface) {
  surface.canvas().clear();
  accumulate(surface, surface.grid());
}

void Presenter::accumulate(Surface& surface, render::SampleGrid& grid, std::uint32_t scatter) {
  colour::Shading scattered = shading(surface, contrast_.current());
  scattered.scatter = {scatter};
  surface.canvas().add(grid, scattered);
}

colour::Shading Presenter::shading(const Surface& surface, const scene::Contrast& contrast) const {
  return {.look = look_,
          .contrast = contrast,
          .limit = surface.reached_limit(),
          .picture_height = static_cast<double>(surface.size().height),
          .seconds = animation_clock_.seconds(),
          .shows_chequers = true,
          .lens = surface.task().lens};
}

void Presenter::show_accumulated(Surface& surface, int samples) {
  const auto picture = surface.picture(look_, contrast_.current().range, Picture::Role::Foreground, pool_);
  mailbox_.post([&](ViewportNews& news) {
    news.pictures.push_back(picture);
    news.status.method = surface.task().method;
    news.status.limit = surface.task().limit;
    news.status.warning = surface.task().warning;
    news.status.samples = samples;
    news.status.statistics = statistics_;
    news.status.noise.reset();
    news.status.interior_share.reset();
    if (surface.is_finished())
      news.status.interior_share =
          1 - static_cast<double>(statistics_->escaped) / static_cast<double>(surface.size().area());
    news.status.contrast = contrast_.current();
  });
  since_shown_ = {};
}

bool Presenter::is_due() const {
  return is_showing_due(since_shown_.seconds(), show_seconds_);
}

void Presenter::await_frame() {
  mailbox_.sleep(kFrameSeconds - show_seconds_ - since_shown_.seconds());
}

}  // namespace mandelscope::viewport
