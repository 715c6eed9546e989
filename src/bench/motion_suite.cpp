#include <fmt/format.h>

#include "bench/motion_bench.hpp"
#include "bench/suites.hpp"

namespace mandelscope::bench {

Table motion_suite(const BenchOptions& options, const Progress& progress) {
  const NamedScene target = deep_scenes(options).back();
  const bool on_gpu = devices::Engine(options.engine).backend().device().is_gpu;
  const Size size = options.size.value_or(on_gpu ? Size{1920, 1080} : Size{1280, 720});
  const MotionResult result = bench_motion(target.scene, size, options.engine, options.in_window, progress);
  return {"motion",
          fmt::format("dives and pans down to {}, {}x{}, computed on {} and drawn on {}", target.name,
                      size.width, size.height, result.device, result.display),
          {"measure", "value"},
          {{"frames", static_cast<double>(result.frames)},
           {"frames with a hole", static_cast<double>(result.frames_with_holes)},
           {"median frame, ms", 1e3 * result.median_frame},
           {"99th percentile frame, ms", 1e3 * result.p99_frame},
           {"longest frame, ms", 1e3 * result.longest_frame},
           {"stops", static_cast<double>(result.stops)},
           {"stops that waited for an orbit", static_cast<double>(result.stops_that_needed_an_orbit)},
           {"median time to sharp, ms", 1e3 * result.median_sharp},
           {"longest time to sharp, ms", 1e3 * result.longest_sharp},
           {"longest cancel, ms", 1e3 * result.longest_cancel},
           {"cores under the autopilot", result.autopilot_cores},
           {"longest input at the deepest zoom, CPU ms", 1e3 * result.deepest_input}}};
}

}  // namespace mandelscope::bench
