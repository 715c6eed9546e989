#include <fmt/format.h>

#include "bench/baselines.hpp"
#include "bench/suites.hpp"
#include "bench/timing.hpp"
#include "devices/cpu/simd_targets.hpp"

namespace mandelscope::bench {

Table cpu_suite(const BenchOptions& options, const Progress& progress) {
  const Size size = options.size.value_or(Size{768, 512});
  devices::Engine one_thread({.backend = render::BackendKind::Cpu, .threads = 1, .shortcuts = false});
  devices::Engine two_threads({.backend = render::BackendKind::Cpu, .threads = 2, .shortcuts = false});
  Table table{"cpu",
              fmt::format("the plain loop on the whole set, 2000 iterations, {}x{}, shortcuts off, on {}",
                          size.width, size.height, one_thread.backend().device().name),
              {"loop", "one_thread_ms", "times_scalar", "two_threads_ms", "times_one_thread"}};
  for (const scene::Precision precision : {scene::Precision::Float, scene::Precision::Double}) {
    scene::Scene scene = bench_scene("-0.5", "0", "1.6", 2000);
    scene.precision = precision;
    const Arithmetic arithmetic =
        precision == scene::Precision::Float ? Arithmetic::Float : Arithmetic::Double;
    const double scalar = median_seconds(
        [&] { render_textbook(scene, size, arithmetic, one_thread.pool(), progress); }, options.runs);
    table.rows.push_back(
        {fmt::format("{}, scalar C++", scene::name_of(precision)), 1e3 * scalar, 1.0, {}, {}});
    const auto add = [&](const std::string& label, const scene::Scene& timed) {
      const auto time_on = [&](devices::Engine& engine) {
        return time_pixels(engine, timed, *make_bench_grid(engine, size), 1, progress);
      };
      // In turns, so that a busy spell of the machine slows both alike.
      std::vector<double> ones;
      std::vector<double> twos;
      for (int run = 0; run < options.runs; ++run) {
        ones.push_back(time_on(one_thread));
        twos.push_back(time_on(two_threads));
      }
      const double one = median_of(ones);
      const double two = median_of(twos);
      table.rows.push_back({fmt::format("{}, {}", scene::name_of(precision), label), 1e3 * one, scalar / one,
                            1e3 * two, one / two});
    };
    for (const std::string& target : devices::simd_targets()) {
      const devices::SimdTargetOverride override(target);
      add(target, scene);
      add(target + ", typed", as_typed(scene));
    }
  }
  return table;
}

}  // namespace mandelscope::bench
