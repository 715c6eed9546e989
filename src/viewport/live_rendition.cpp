#include "viewport/live_rendition.hpp"

#include <algorithm>

#include "viewport/pace.hpp"
#include "viewport/preview_scale.hpp"

namespace mandelscope::viewport {
namespace {

// A view that has no picture yet keeps a newer view waiting for this many seconds. Otherwise steady motion
// would show none.
constexpr double kFirstPicturePatience = 0.4;

// Below this noise, the contrast is sure enough to keep, and the picture counts as drawn.
constexpr double kSettledNoise = 0.25;

Size size_within(Size size, std::size_t pixels) {
  int divisor = 1;
  while (reduced(size, divisor).area() > pixels) ++divisor;
  return divisor == 1 ? size : reduced(size, divisor);
}

}  // namespace

void LiveRendition::serve(const DrawRequest& request) {
  const scene::Scene& scene = request.scene;
  const bool is_landscape = scene::kind_of(scene) == scene::PictureKind::Landscape;
  // The ground's orbit is built on the orbit thread, where the next move does not cancel it.
  if (is_landscape) tasks_.await(scene, render::Framing::whole(request.size), 0);

  render::Rendition& rendition = renditions_.of(scene);
  const Size size = size_within(request.size, rendition.max_pixels());
  render::Rendition::Request wanted{scene, size, Region::whole(size), request.samples,
                                    render::Rendition::Purpose::Live};
  if (request.seeks_detail) wanted.focus = request.focus * (1.0 * size.height / request.size.height);
  wanted.seconds = animation_clock_.seconds();
  const Stopwatch stopwatch;
  rendition.begin(wanted);
  bool is_final = false;
  do {
    mailbox_.throw_if_superseded(kFirstPicturePatience);
    is_final = rendition.advance(kSliceSeconds, until_superseded(kFirstPicturePatience));
  } while (!show(rendition, scene) && !is_final);

  if (request.miniatures && !scene.buddhabrot)
    miniatures_.draw(request, std::max<std::uint64_t>(rendition.report().limit, 1));
  while (!is_final) {
    mailbox_.throw_if_superseded(0);
    is_final = rendition.advance(kSliceSeconds, until_superseded(0));
    mailbox_.set_fraction(rendition.fraction_done());
    if (is_final || is_showing_due(since_shown_.seconds(), show_seconds_)) show(rendition, scene);
  }
  mailbox_.post([&](ViewportNews& news) { news.status.seconds = stopwatch.seconds(); });
  if (is_landscape && scene.look.animation != 0) animate(rendition, wanted);
}

// Shows only final pictures, since rough ones between them would flicker.
void LiveRendition::animate(render::Rendition& rendition, render::Rendition::Request request) {
  mailbox_.post([](ViewportNews& news) { news.status.phase = Phase::Animating; });
  request.samples = 1;
  while (true) {
    mailbox_.sleep(kFrameSeconds - since_shown_.seconds());
    request.seconds = animation_clock_.seconds();
    rendition.begin(request);
    while (!rendition.advance(kSliceSeconds, until_superseded(0))) mailbox_.throw_if_superseded(0);
    show(rendition, request.scene);
  }
}

bool LiveRendition::show(render::Rendition& rendition, const scene::Scene& scene) {
  const Stopwatch stopwatch;
  const render::Rendition::Drawn drawn = rendition.draw();
  if (drawn.canvas == nullptr) return false;
  const render::RenditionReport report = rendition.report();
  const auto picture =
      picture_of(*drawn.canvas, drawn.size, scene, report.contrast.range, Picture::Role::Foreground, pool_);
  mailbox_.post([&](ViewportNews& news) {
    news.pictures.push_back(picture);
    ViewStatus& status = news.status;
    status.method = report.method;
    status.limit = report.limit;
    status.warning = report.warning;
    status.samples = 0;
    status.statistics = report.statistics;
    status.interior_share.reset();
    status.undecided_share = 0;
    status.is_shifted = false;
    status.contrast = report.contrast;
    status.detail = report.detail;
    status.noise = report.noise;
    if (report.noise.value_or(1) < kSettledNoise) status.phase = Phase::Smoothing;
  });
  show_seconds_ = stopwatch.seconds();
  since_shown_ = {};
  return true;
}

Progress LiveRendition::until_superseded(double patience) {
  const auto check = [this, patience](auto&&...) { mailbox_.throw_if_superseded(patience); };
  return {.listener = check, .counter = check};
}

}  // namespace mandelscope::viewport
