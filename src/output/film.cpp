#include "output/film.hpp"

#include <algorithm>
#include <array>

namespace mandelscope {
namespace {

Bitmap middle_of(const Bitmap& bitmap, Size size) {
  Bitmap middle{size, std::vector<Rgba8>(size.area())};
  const std::size_t left = (bitmap.size.width - size.width) / 2;
  const std::size_t top = (bitmap.size.height - size.height) / 2;
  for (std::size_t y = 0; y < static_cast<std::size_t>(size.height); ++y) {
    std::copy_n(&bitmap.pixels[(top + y) * bitmap.size.width + left], size.width,
                &middle.pixels[y * size.width]);
  }
  return middle;
}

}  // namespace

Film::Film(const VideoJob& job, const Flight& flight, ThreadPool& pool, const Progress& progress)
    : job_(job),
      flight_(flight),
      pool_(pool),
      progress_(progress),
      sink_(open_frame_sink(job, pool, progress.stop)) {}

void Film::add(const KeyframePlan& plan, std::shared_ptr<const Still> still) {
  background_.finish([this] { report_progress(); });
  report_progress();
  background_.start([this, plan, still = std::move(still)] { write_up_to({plan, still}); });
}

void Film::finish() {
  background_.finish([this] { report_progress(); });
  report_progress();
  sink_->finish();
}

void Film::report_progress() const {
  progress_.report("Making frames", static_cast<double>(frames_written_) / flight_.frames());
}

void Film::write_up_to(Keyframe next) {
  while (last_ && frames_written_ < next.plan.frame) write(fade(*last_, next, frames_written_));
  Still frame{next.still->scene, middle_of(next.still->bitmap, job_.size)};
  frame.scene.view = flight_.view_at(next.plan.frame);
  write(std::move(frame));
  last_ = std::move(next);
}

Still Film::fade(Keyframe& from, Keyframe& to, int frame) {
  const double share = static_cast<double>(frame - from.plan.frame) / (to.plan.frame - from.plan.frame);
  Scene scene = to.still->scene;
  scene.view = flight_.view_at(frame);
  if (job_.scene.look.contrast == ContrastMode::Automatic) {
    scene.look.range = blend({from.still->scene.look.range}, {scene.look.range}, share).range;
  }
  const std::array layers{layer_of(from, scene.view, 1 - share), layer_of(to, scene.view, share)};
  return {std::move(scene), resample(layers, job_.size, pool_)};
}

Layer Film::layer_of(Keyframe& keyframe, const View& view, double weight) {
  if (!keyframe.light) keyframe.light.emplace(keyframe.still->bitmap, pool_);
  return {&*keyframe.light, position_map(view, job_.size, keyframe.plan.view, keyframe.plan.size),
          static_cast<float>(weight)};
}

void Film::write(Still frame) {
  progress_.throw_if_cancelled();
  frame.scene.look.offset += job_.scene.look.animation * frames_written_ / job_.fps;
  sink_->write(frame);
  ++frames_written_;
}

}  // namespace mandelscope
