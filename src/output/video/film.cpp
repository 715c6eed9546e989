#include "output/video/film.hpp"

#include <algorithm>
#include <array>

namespace mandelscope {
namespace {

Bitmap middle_part(const Bitmap& bitmap, Size size) {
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

Film::Film(const VideoJob& job, const Dive& dive, ThreadPool& pool, const Progress& progress)
    : job_(job),
      dive_(dive),
      pool_(pool),
      progress_(progress),
      sink_(open_frame_sink(job, pool, progress.stop)) {}

void Film::add(const Keyframe& plan, std::shared_ptr<const KeyframeImages> keyframe) {
  background_.finish([this] { report_progress(); });
  report_progress();
  background_.start([this, &plan, keyframe = std::move(keyframe)] {
    for (std::size_t index = 0; index < keyframe->size(); ++index) {
      write_up_to({plan.coloured_frames[index], &plan, {keyframe, &(*keyframe)[index]}});
    }
  });
}

void Film::finish() {
  background_.finish([this] { report_progress(); });
  report_progress();
  sink_->finish();
}

void Film::report_progress() const {
  progress_.report("Making frames", static_cast<double>(frames_written_) / dive_.frames());
}

void Film::write_up_to(Source next) {
  while (last_ && frames_written_ < next.frame) write(fade(*last_, next, frames_written_));
  Scene scene = next.still->scene;
  scene.view = dive_.view_at(next.frame);
  write({scene, frame_of(next, scene.view)});
  last_ = std::move(next);
}

Still Film::fade(Source& from, Source& to, int frame) {
  const double share = dive_.share_of_way(frame, from.frame, to.frame);
  Scene scene = to.still->scene;
  scene.view = dive_.view_at(frame);
  if (job_.scene.look.contrast == ContrastMode::Automatic) {
    scene.look.range = blend({from.still->scene.look.range}, {scene.look.range}, share).range;
  }
  const std::array images{warp_of(from, scene.view, 1 - share), warp_of(to, scene.view, share)};
  return {std::move(scene), resample(images, job_.size, pool_)};
}

Bitmap Film::frame_of(Source& source, const View& view) {
  if (source.frame == source.plan->frame) return middle_part(source.still->bitmap, job_.size);
  return resample(std::array{warp_of(source, view, 1)}, job_.size, pool_);
}

WarpedImage Film::warp_of(Source& source, const View& view, double weight) {
  if (!source.light) source.light.emplace(source.still->bitmap, pool_);
  return {&*source.light, position_map(view, job_.size, source.plan->view, source.plan->size),
          static_cast<float>(weight)};
}

void Film::write(Still frame) {
  progress_.throw_if_cancelled();
  frame.scene.look.offset += job_.scene.look.animation * frames_written_ / job_.fps;
  sink_->write(frame);
  ++frames_written_;
}

}  // namespace mandelscope
