#include "output/picture/picture_bands.hpp"

#include <fmt/format.h>

#include <array>

#include "formats/own/scene_file.hpp"
#include "output/picture/background.hpp"
#include "output/picture/band_renderer.hpp"
#include "output/picture/part_of.hpp"
#include "output/picture/raw_channels.hpp"
#include "output/picture/rendition_parts.hpp"
#include "output/picture/survey.hpp"
#include "platform/atomic_file.hpp"

namespace mandelscope::output {
namespace {

render::Rendition::Request request_of(const PictureJob& job, const PicturePlan& plan, Size size,
                                      Region region, int samples) {
  return {with_exposure(job.scene, plan.shading.limit, plan.shading.contrast), size, region, samples};
}

PicturePlan plan_rendition(devices::Engine& engine, const PictureJob& job, PictureReport& report,
                           const Progress& progress) {
  PicturePlan plan{.renditions = std::make_unique<renditions::Renditions>(engine)};
  const std::optional<scene::Contrast> recorded = scene::recorded_contrast(job.scene);
  const Exposure exposure =
      job.scene.buddhabrot ? expose_buddhabrot(plan.renditions->of(job.scene), job.scene, job.size,
                                               job.samples, report.effort, progress)
      : recorded && job.scene.iterations
          ? Exposure{*job.scene.iterations}
          : survey_rendition(plan.renditions->of(job.scene), job.scene, job.size, kSurveySamples,
                             report.effort, {progress.stop, {}, progress.counter});
  plan.shading = {job.scene.look, recorded.value_or(exposure.contrast), exposure.limit};
  report.iterations = exposure.limit;
  return plan;
}

// The picture's glow. It comes from a preview, so that it is the same however the picture is cut, and on
// whichever machine.
std::optional<colour::Glow> glow_of(devices::Engine& engine, const PictureJob& job, const PicturePlan& plan,
                                    Planes planes, Effort& effort, const Progress& progress) {
  constexpr std::size_t kPreviewPixels = std::size_t{512} * 288;
  constexpr int kPreviewSamples = 4;
  if (!planes.has_colour() || plan.shading.look.finishing.glow <= 0) return std::nullopt;
  const Size size = preview_size(job.size, kPreviewPixels);
  colour::Shading shading = plan.shading;
  shading.picture_height = size.height;
  if (planes.alpha) shading.look.transparency.backing = kBlackBacking;
  constexpr Planes kLight{.linear = true};
  renditions::Renditions apart(engine);  // so that a Buddhabrot keeps its counts
  const Band preview =
      plan.renditions
          ? draw_band((job.scene.buddhabrot ? apart : *plan.renditions).of(job.scene),
                      request_of(job, plan, size, Region::whole(size), kPreviewSamples), kLight, nullptr,
                      engine.pool(), effort, {progress.stop})
          : BandRenderer(engine, kLight, kPreviewSamples, 0, effort)
                .render(plan_picture(engine, job.scene, size, {plan.shading.limit}, effort, progress),
                        shading, nullptr, Region::whole(size), {progress.stop});
  colour::Glow glow(shading.look.finishing, job.size);
  glow.gather(preview.linear, size, engine.pool());
  glow.spread();
  return glow;
}

}  // namespace

PicturePlan plan_job(devices::Engine& engine, const PictureJob& job, Planes planes, PictureReport& report,
                     const Progress& progress) {
  if (scene::kind_of(job.scene) != scene::PictureKind::Plane)
    return plan_rendition(engine, job, report, progress);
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
    if (exposure.limit > plan.tasks.front().limit) {
      plan.tasks = plan_picture(engine, scene, job.size, {exposure.limit}, report.effort, progress);
    }
  }
  report.iterations = plan.shading.limit = plan.tasks.front().limit;
  report.method = plan.tasks.front().method;
  return plan;
}

void render_bands(devices::Engine& engine, const PictureJob& job, const PicturePlan& plan, Planes planes,
                  std::span<const Region> bands, const std::function<void(Band&)>& take,
                  PictureReport& report, const Progress& progress) {
  if (bands.empty()) return;
  Effort& effort = report.effort;
  const std::optional<colour::Glow> glow = glow_of(engine, job, plan, planes, effort, progress);
  BandRenderer renderer(engine, planes, job.samples, job.tile_samples, effort);
  const auto draw = [&](Region region, const Progress& part) {
    if (!plan.renditions)
      return renderer.render(plan.tasks, plan.shading, glow ? &*glow : nullptr, region, part);
    render::Rendition& rendition = plan.renditions->of(job.scene);
    Band band = draw_band(rendition, request_of(job, plan, job.size, region, job.samples), planes,
                          glow ? &*glow : nullptr, engine.pool(), effort, part);
    report.method = rendition.report().method;
    report.noise = std::max(report.noise, rendition.report().noise);
    return band;
  };
  Background background;
  for (std::size_t index = 0; index < bands.size(); ++index) {
    Band rendered = draw(bands[index], part_of(progress, "Rendering", index, bands.size()));
    // Verifying wants all cores, and reports its progress, which only this thread may.
    if (job.verify_pixels > 0) {
      take(rendered);
      continue;
    }
    background.start([&take, band = std::move(rendered)]() mutable { take(band); });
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
      std::array{Region::whole(size)}, [&](const Band& band) { thumbnail.pixels = band.srgb; }, report,
      progress);
  return thumbnail;
}

formats::PictureFormat format_of(const PictureJob& job) {
  const bool is_device = !job.path.has_extension() && names_device(job.path);
  return formats::picture_format_for(is_device ? "device.png" : job.path, job.bit_depth);
}

std::string backing_warning(const scene::Look& look, std::string_view format) {
  if (!look.transparency.is_used()) return "";
  const Rgba8 backing = look.transparency.backing;
  return fmt::format(
      "{} cannot be transparent, so the clear parts show the look's backing, #{:02x}{:02x}{:02x}", format,
      backing.r, backing.g, backing.b);
}

std::unique_ptr<formats::PictureWriter> open_writer(const PictureJob& job, std::uint64_t limit, Alpha alpha,
                                                    ThreadPool& pool) {
  formats::PictureSettings settings{.size = job.size, .samples = job.samples, .dpi = job.dpi};
  if (!job.scene.iterations) settings.iterations = limit;
  const Planes planes = Planes::of(format_of(job), job.scene);
  return formats::open_picture(job.path,
                               {.format = format_of(job),
                                .size = job.size,
                                .scene_text = formats::scene_text(job.scene, settings),
                                .iterations = limit,
                                .jpeg_quality = job.jpeg_quality,
                                .dpi = job.dpi,
                                .further_channels = exr_names(planes.further),
                                .has_alpha = alpha == Alpha::OfLook && planes.alpha,
                                .has_raw = planes.raw,
                                .is_panorama = job.scene.view.warp.form == scene::Form::Sphere &&
                                               job.size.width == 2 * job.size.height},
                               pool);
}

}  // namespace mandelscope::output
