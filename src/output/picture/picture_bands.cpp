#include "output/picture/picture_bands.hpp"

#include <array>

#include "formats/own/scene_file.hpp"
#include "output/picture/background.hpp"
#include "output/picture/band_renderer.hpp"
#include "output/picture/part_of.hpp"
#include "output/picture/raw_channels.hpp"
#include "output/picture/survey.hpp"
#include "platform/atomic_file.hpp"

namespace mandelscope::output {

PicturePlan plan_job(devices::Engine& engine, const PictureJob& job, Planes planes, PictureReport& report,
                     const Progress& progress) {
  scene::Scene scene = job.scene;
  if (planes.raw && scene::why_missing(scene::Channel::Distance, scene.fractal).empty())
    scene.extra_channels.add(scene::Channel::Distance);
  PicturePlan plan{plan_picture(engine, scene, job.size,
                                {job.scene.iterations.value_or(job.least_limit), !job.scene.iterations},
                                report.effort, progress),
                   {.look = job.scene.look, .picture_height = static_cast<double>(job.size.height)}};
  const std::optional<scene::Contrast> recorded = scene::recorded_contrast(scene);
  if (recorded) plan.shading.contrast = *recorded;
  if (!job.scene.iterations || (planes.has_colour() && !recorded)) {
    const Exposure exposure = survey(engine, scene, job.size, kSurveySamples, report.effort, progress);
    plan.shading.contrast = exposure.contrast;
    report.effort.warn_once(warning_of(exposure, "the picture"));
    if (exposure.limit > plan.task.limit) {
      plan.task = plan_picture(engine, scene, job.size, {exposure.limit}, report.effort, progress);
    }
  }
  plan.shading.limit = plan.task.limit;
  report.method = plan.task.method;
  report.iterations = plan.task.limit;
  return plan;
}

void render_bands(devices::Engine& engine, const PictureJob& job, const PicturePlan& plan, Planes planes,
                  std::span<const Region> bands, const std::function<void(Band&)>& take, Effort& effort,
                  const Progress& progress) {
  BandRenderer renderer(engine, planes, job.samples, job.tile_samples, effort);
  Background background;
  for (std::size_t index = 0; index < bands.size(); ++index) {
    const Progress part = part_of(progress, "Rendering", index, bands.size());
    std::vector<Band> rendered = renderer.render(plan.task, {&plan.shading, 1}, bands[index], part);
    // Verifying wants all cores, and reports its progress, which only this thread may.
    if (job.verify_pixels > 0) {
      take(rendered.front());
      continue;
    }
    background.start([&take, band = std::move(rendered.front())]() mutable { take(band); });
  }
  background.finish();
  progress.throw_if_cancelled();
}

formats::Bitmap draw_thumbnail(devices::Engine& engine, const scene::Scene& scene, Size size,
                               const Progress& progress) {
  constexpr Planes kColours{.srgb = true};
  const PictureJob job{.scene = scene, .size = size, .samples = 2};
  PictureReport report;
  formats::Bitmap thumbnail{size};
  render_bands(
      engine, job, plan_job(engine, job, kColours, report, progress), kColours,
      std::array{Region::whole(size)}, [&](const Band& band) { thumbnail.pixels = band.srgb; }, report.effort,
      progress);
  return thumbnail;
}

formats::PictureFormat format_of(const PictureJob& job) {
  const bool is_device = !job.path.has_extension() && names_device(job.path);
  return formats::picture_format_for(is_device ? "device.png" : job.path, job.bit_depth);
}

std::unique_ptr<formats::PictureWriter> open_writer(const PictureJob& job, std::uint64_t limit,
                                                    ThreadPool& pool) {
  formats::PictureSettings settings{.size = job.size, .samples = job.samples, .dpi = job.dpi};
  if (!job.scene.iterations) settings.iterations = limit;
  return formats::open_picture(job.path,
                               {.format = format_of(job),
                                .size = job.size,
                                .scene_text = formats::scene_text(job.scene, settings),
                                .iterations = limit,
                                .jpeg_quality = job.jpeg_quality,
                                .dpi = job.dpi,
                                .further_channels = exr_names(further_channels(job.scene))},
                               pool);
}

}  // namespace mandelscope::output
