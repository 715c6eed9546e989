#include <fmt/format.h>

#include "bench/suites.hpp"
#include "bench/timing.hpp"
#include "deep/reference/reference.hpp"
#include "platform/process.hpp"

namespace mandelscope::bench {

Table deep_suite(const BenchOptions& options, const Progress& progress) {
  const std::vector<NamedScene> scenes = deep_scenes(options);
  devices::Engine engine(options.engine);
  const render::DeviceInfo& device = engine.backend().device();
  const Size size = options.size.value_or(device.is_gpu ? Size{3840, 2160} : Size{1280, 720});
  const auto grid = make_bench_grid(engine, size);
  Table table{
      "deep",
      fmt::format("{}x{} on {}, {}; each run builds its own orbit", size.width, size.height,
                  render::name_of(device.backend), device.name),
      {"scene", "reference_ms", "pixels_ms", "total_ms", "iterations", "orbit_steps", "peak_mb", "method"}};
  for (const auto& [name, scene] : scenes) {
    std::vector<double> reference_times;
    std::vector<double> pixel_times;
    devices::RenderReport report;
    for (int run = 0; run < options.runs; ++run) {
      engine.planner().forget_orbits();
      report = engine.render(scene, render::Framing::whole(size), *grid, progress);
      reference_times.push_back(1e3 * report.reference_seconds);
      pixel_times.push_back(1e3 * report.pixel_seconds);
    }
    const double reference = median_of(reference_times);
    const double pixels = median_of(pixel_times);
    const render::Task& task = report.task;
    table.rows.push_back({name, reference, pixels, reference + pixels, static_cast<double>(task.limit),
                          task.reference ? Cell(static_cast<double>(task.reference->steps)) : Cell(),
                          static_cast<double>(own_resource_use().peak_bytes) / 1e6,
                          std::string(render::name_of(task.method))});
  }
  return table;
}

}  // namespace mandelscope::bench
