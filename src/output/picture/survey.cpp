#include "output/picture/survey.hpp"

#include <cmath>

#include "base/stopwatch.hpp"

namespace mandelscope {
namespace {

Size preview_size(Size picture, std::size_t samples) {
  const double scale = std::sqrt(static_cast<double>(samples) / static_cast<double>(picture.area()));
  if (scale >= 1) return picture;
  // The height sets the scale of a view, so the width follows the rounded height.
  const double height = std::max(1.0, std::round(picture.height * scale));
  const double width = std::clamp(std::round(picture.width * height / picture.height), 1.0, 1.0 * samples);
  return {static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace

Exposure survey(Engine& engine, const Scene& scene, Size picture, std::size_t samples, Effort& effort,
                const Progress& progress) {
  const Size size = preview_size(picture, samples);
  const auto grid = engine.backend().make_grid(size);
  const RenderReport report = engine.render(scene, Framing::whole(size), *grid, progress);
  effort.reference_seconds += report.reference_seconds;
  effort.pixel_seconds += report.pixel_seconds;
  effort.samples += size.area();
  const Statistics statistics = grid->statistics();
  return {report.task.limit, contrast_for(scene.look, statistics),
          undecided_share(report.task, {statistics, size.area()})};
}

Task plan_picture(Engine& engine, const Scene& scene, Size picture, IterationLimit limit, Effort& effort,
                  const Progress& progress) {
  const Stopwatch stopwatch;
  Task task = engine.planner().plan(scene, Framing::whole(picture), limit, progress);
  effort.reference_seconds += stopwatch.seconds();
  effort.warn_once(task.warning);
  return task;
}

}  // namespace mandelscope
