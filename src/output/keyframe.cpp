#include "output/keyframe.hpp"

#include <fmt/format.h>

#include "formats/open.hpp"
#include "output/picture_bands.hpp"
#include "platform/read_file.hpp"

namespace mandelscope {

void write_still(const std::filesystem::path& path, const Still& still, int samples, ThreadPool& pool) {
  const PictureJob job{.scene = still.scene, .size = still.bitmap.size, .samples = samples, .path = path};
  const auto writer = open_writer(job, still.scene.iterations.value_or(0), pool);
  writer->write({.srgb = still.bitmap.pixels});
  writer->finish();
}

void write_keyframe(std::span<const std::filesystem::path> paths, const Keyframe& keyframe, int samples,
                    ThreadPool& pool) {
  for (std::size_t index = 0; index < paths.size(); ++index)
    write_still(paths[index], keyframe[index], samples, pool);
}

Keyframe read_keyframe(std::span<const std::filesystem::path> paths, Size size) {
  Keyframe keyframe;
  for (const std::filesystem::path& path : paths) {
    const std::optional<Scene> scene = open_file(path).scene;
    Bitmap bitmap = decode_png(read_file(path, 2 * sizeof(Rgba8) * size.area() + kMaxTextBytes));
    if (!scene || bitmap.size != size)
      throw InputError(fmt::format("{} is not a keyframe of this video", path.native()));
    keyframe.push_back({*scene, std::move(bitmap)});
  }
  return keyframe;
}

KeyframeRenderer::KeyframeRenderer(Engine& engine, const VideoJob& job, const Flight& flight,
                                   std::span<const KeyframePlan> plans, Effort& effort,
                                   const Progress& progress)
    : engine_(engine),
      job_(job),
      flight_(flight),
      effort_(effort),
      grading_(engine, job, flight, plans, effort, progress),
      renderer_(engine, {.srgb = true}, job.samples, 0, effort) {}

Keyframe KeyframeRenderer::render(const KeyframePlan& plan, const Progress& progress) {
  Scene scene = job_.scene;
  scene.view = plan.view;
  const Task task =
      plan_picture(engine_, scene, plan.size, {grading_.at(plan.frame).limit}, effort_, {progress.stop});
  std::vector<Shading> shadings;
  for (const int frame : plan.coloured_frames) {
    const double octaves =
        flight_.view_at(frame).zoom.log2_abs() - flight_.view_at(plan.frame).zoom.log2_abs();
    shadings.push_back({scene.look, grading_.at(frame).contrast, task.limit,
                        job_.size.height / std::exp2(octaves), frame / job_.fps});
  }
  std::vector<Band> bands = renderer_.render(task, shadings, Region::whole(plan.size), progress);

  // Without the margin, which could take it past the least zoom that a scene may have.
  scene.view = flight_.view_at(plan.frame);
  scene.iterations = task.limit;
  Keyframe keyframe;
  for (std::size_t index = 0; index < bands.size(); ++index) {
    if (job_.scene.look.contrast == ContrastMode::Automatic) {
      scene.look.contrast = ContrastMode::Locked;
      scene.look.range = shadings[index].contrast.range;
    }
    keyframe.push_back({scene, {plan.size, std::move(bands[index].srgb)}});
  }
  return keyframe;
}

}  // namespace mandelscope
