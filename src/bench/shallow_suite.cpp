#include <fmt/format.h>

#include "bench/suites.hpp"
#include "bench/timing.hpp"
#include "gl/context.hpp"
#include "gl/objects.hpp"
#include "gl/program.hpp"
#include "resources/resources.hpp"

namespace mandelscope::bench {
namespace {

constexpr int kTextbookGroupSide = 16;

template <typename Real>
double time_textbook(const gl::Context& context, const scene::Scene& scene, Size size, int runs) {
  struct alignas(16) {
    Real re, im, pixel;
    int width, height, limit;
  } const view{static_cast<Real>(scene.view.centre.re.to_double()),
               static_cast<Real>(scene.view.centre.im.to_double()),
               static_cast<Real>(std::exp2(scene::log2_pixel_size(scene.view, size))),
               size.width,
               size.height,
               static_cast<int>(scene.iterations.value_or(0))};
  context.make_current();
  const gl::Api& api = context.api();
  const auto program =
      gl::Program::compute(api, shader_source("bench/textbook.comp"),
                           std::is_same_v<Real, double> ? gl::Defines{"DOUBLES"} : gl::Defines{});
  const gl::Buffer uniforms(api, sizeof view, &view);
  const gl::Buffer values(api, size.area() * sizeof(float));
  uniforms.bind_uniform(0);
  values.bind_storage(0);
  const auto render = [&] {
    program.dispatch(divide_rounding_up(size.width, kTextbookGroupSide),
                     divide_rounding_up(size.height, kTextbookGroupSide));
    api.Finish();
  };
  return median_seconds(render, runs);
}

}  // namespace

Table shallow_suite(const BenchOptions& options, const Progress& progress) {
  devices::EngineOptions engine_options = options.engine;
  engine_options.backend = render::BackendKind::Gl;
  devices::Engine engine(engine_options);
  engine_options.shortcuts = false;
  devices::Engine engine_without_shortcuts(engine_options);
  const render::DeviceInfo device = engine.backend().device();
  const gl::Context context(device.index);
  const Size size = options.size.value_or(device.is_gpu ? Size{3840, 2160} : Size{640, 360});
  Table table{
      "shallow",
      fmt::format("our kernels beside a textbook shader, {}x{} on {}", size.width, size.height, device.name),
      {"scene", "textbook_ms", "ms", "speedup", "giga_iterations_per_second", "note"}};

  const auto add = [&](const char* name, scene::Scene scene, scene::Precision precision, bool all_interior) {
    const std::string label = fmt::format("{}, {}", name, scene::name_of(precision));
    const bool doubles = precision == scene::Precision::Double;
    if (doubles && !device.has_doubles) return table.add_skipped(label, "doubles are off or missing");
    scene.precision = precision;
    const double textbook =
        (doubles ? time_textbook<double> : time_textbook<float>)(context, scene, size, options.runs);
    devices::Engine& used = all_interior ? engine_without_shortcuts : engine;
    const double ours = time_pixels(used, scene, *make_bench_grid(used, size), options.runs, progress);
    const double iterations = static_cast<double>(size.area() * scene.iterations.value_or(0));
    table.rows.push_back({label, 1e3 * textbook, 1e3 * ours, textbook / ours,
                          all_interior ? Cell(iterations / ours / 1e9) : Cell(),
                          all_interior ? Cell("shortcuts off") : Cell()});
  };
  const scene::Scene valley = bench_scene("-0.7453", "0.1127", "300", 5000);
  const scene::Scene interior = bench_scene("-0.1", "0.1", "100", 5000);
  const scene::Scene home = bench_scene("-0.5", "0", "1.3333333333333333", 1000);
  add("home", home, scene::Precision::Float, false);
  add("valley", valley, scene::Precision::Float, false);
  add("valley", valley, scene::Precision::Double, false);
  add("seahorse", bench_scene("-0.743643887037151", "0.13182590420533", "1e10", 20000),
      scene::Precision::Double, false);
  add("all interior", interior, scene::Precision::Float, true);
  add("all interior", interior, scene::Precision::Double, true);
  add("typed home", as_typed(home), scene::Precision::Float, false);
  for (const scene::Precision precision : {scene::Precision::Float, scene::Precision::Double}) {
    add("typed valley", as_typed(valley), precision, false);
    add("typed all interior", as_typed(interior), precision, true);
  }
  return table;
}

}  // namespace mandelscope::bench
