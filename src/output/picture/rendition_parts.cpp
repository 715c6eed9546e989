#include "output/picture/rendition_parts.hpp"

#include <algorithm>

#include "base/stopwatch.hpp"
#include "output/picture/part_of.hpp"
#include "scene/buddhabrot_limits.hpp"

namespace mandelscope::output {

void draw_in_parts(render::Rendition& rendition, render::Rendition::Request request, Effort& effort,
                   const Progress& progress, const std::function<void(Region)>& take) {
  constexpr double kSliceSeconds = 0.03;  // short enough for a prompt cancel
  const Region whole = request.region;
  const int rows =
      static_cast<int>(std::clamp<std::size_t>(rendition.max_pixels() / whole.width, 1, whole.height));
  const int parts = divide_rounding_up(whole.height, rows);
  for (int index = 0; index < parts; ++index) {
    const Progress part = part_of(progress, "Rendering", index, parts);
    request.region.y = whole.y + index * rows;
    request.region.height = std::min(rows, whole.height - index * rows);
    const Stopwatch stopwatch;
    rendition.begin(request);
    while (!rendition.advance(kSliceSeconds, {.stop = progress.stop, .counter = progress.counter}))
      part.report("Rendering", rendition.fraction_done());
    const render::RenditionReport report = rendition.report();
    effort.reference_seconds += report.reference_seconds;
    effort.pixel_seconds += stopwatch.seconds() - report.reference_seconds;
    effort.samples += report.samples;
    effort.warn_once(report.warning);
    take(request.region);
  }
}

Exposure survey_rendition(render::Rendition& rendition, const scene::Scene& scene, Size picture,
                          std::size_t samples, Effort& effort, const Progress& progress) {
  constexpr int kSamplesAPixel = 2;
  const Size size = preview_size(picture, samples);
  // A landscape's limit and contrast are the same for any region, so one pixel will do.
  const bool is_landscape = scene::kind_of(scene) == scene::PictureKind::Landscape;
  draw_in_parts(rendition, {scene, size, Region::whole(is_landscape ? Size{1, 1} : size), kSamplesAPixel},
                effort, progress, [](Region) {});
  const render::RenditionReport report = rendition.report();
  return {report.limit, report.contrast, 0, report.contrast == scene::Contrast()};
}

Exposure expose_buddhabrot(render::Rendition& rendition, const scene::Scene& scene, Size picture, int samples,
                           Effort& effort, const Progress& progress) {
  std::optional<scene::Contrast> contrast = scene::recorded_contrast(scene);
  if (!contrast) {
    draw_in_parts(rendition, {scene, picture, {0, 0, picture.width, 1}, samples}, effort, progress,
                  [](Region) {});
    contrast = rendition.report().contrast;
  }
  return {scene::orbit_limits(scene).back(), *contrast, 0, *contrast == scene::Contrast()};
}

scene::Scene with_exposure(scene::Scene scene, std::uint64_t limit, const scene::Contrast& contrast) {
  scene.iterations = limit;
  scene::record_contrast(scene, contrast);
  return scene;
}

Band draw_band(render::Rendition& rendition, const render::Rendition::Request& request, Planes planes,
               const colour::Glow* glow, ThreadPool& pool, Effort& effort, const Progress& progress) {
  Band band(request.region, planes, request.scene.iterations.value_or(0));
  draw_in_parts(rendition, request, effort, progress, [&](Region part) {
    if (planes.has_colour())
      keep_colours({request.picture, part, part, rendition.draw().canvas, nullptr, glow}, band, pool);
    if (!planes.values) return;
    const std::ptrdiff_t rows_above = part.y - band.region.y;
    std::ranges::copy(rendition.values(*planes.values), band.values.begin() + rows_above * part.width);
  });
  return band;
}

}  // namespace mandelscope::output
