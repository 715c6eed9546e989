#include "output/keyframe.hpp"

#include <fmt/core.h>

#include "formats/open.hpp"
#include "output/grading.hpp"
#include "output/picture_bands.hpp"

namespace mandelscope {

void write_still(const std::filesystem::path& path, const Still& still, int samples, ThreadPool& pool) {
  const PictureJob job{.scene = still.scene, .size = still.bitmap.size, .samples = samples, .path = path};
  const auto writer = open_writer(job, still.scene.iterations.value_or(0), pool);
  writer->write({.srgb = still.bitmap.pixels});
  writer->finish();
}

Still read_still(const std::filesystem::path& path, Size size) {
  const std::optional<Scene> scene = open_file(path).scene;
  Bitmap bitmap = read_png(path);
  if (!scene || bitmap.size != size)
    throw InputError(fmt::format("{} is not a keyframe of this video", path.native()));
  return {*scene, std::move(bitmap)};
}

KeyframeRenderer::KeyframeRenderer(Engine& engine, const VideoJob& job, const Flight& flight,
                                   std::span<const KeyframePlan> plans, Effort& effort,
                                   const Progress& progress)
    : engine_(engine),
      job_(job),
      plans_(plans),
      effort_(effort),
      exposures_(grade(engine, job, flight, plans, effort, progress)),
      renderer_(engine, {.srgb = true}, job.samples, 0, effort) {}

Still KeyframeRenderer::render(std::size_t index, const Progress& progress) {
  const KeyframePlan& plan = plans_[index];
  const Exposure& exposure = exposures_[index];
  Scene scene = job_.scene;
  scene.view = plan.view;
  scene.iterations = exposure.limit;
  const Task task = plan_picture(engine_, scene, plan.size, effort_, {progress.stop});
  const Shading shading{scene.look, exposure.contrast, task.limit, static_cast<double>(job_.size.height),
                        plan.frame / job_.fps};
  Band band = renderer_.render(task, shading, Region::whole(plan.size), progress);

  if (scene.look.contrast == ContrastMode::Automatic) {
    scene.look.contrast = ContrastMode::Locked;
    scene.look.range = exposure.contrast.range;
  }
  return {std::move(scene), {plan.size, std::move(band.srgb)}};
}

}  // namespace mandelscope
