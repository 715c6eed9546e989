#include <fmt/format.h>

#include "bench/baselines.hpp"
#include "bench/suites.hpp"
#include "bench/timing.hpp"
#include "render/verify/verify.hpp"

namespace mandelscope::bench {
namespace {

constexpr int kVerifiedPixels = 1000;

class ClassicTable {
 public:
  ClassicTable(const BenchOptions& options, const Progress& progress)
      : options_(options),
        progress_(progress),
        size_(options.size.value_or(Size{1280, 720})),
        exact_(render_textbook(scene_, size_, Arithmetic::Fixed128, pool_, progress)) {
    table_.caption = fmt::format(
        "the period-3 copy at -1.7549, zoom 80, 1000 iterations, {}x{}. Agreement is over all pixels, with "
        "128-bit fixed point; verified is over well-conditioned ones, with MPFR",
        size_.width, size_.height);
  }

  void add_textbook(const std::string& label, Arithmetic arithmetic, int threads) {
    ThreadPool pool(threads);
    std::vector<scene::Sample> samples;
    std::vector<double> times;
    // These rows are slow and steady.
    for (int run = 0; run < std::min(options_.runs, 3); ++run) {
      const Stopwatch stopwatch;
      samples = render_textbook(scene_, size_, arithmetic, pool, progress_);
      times.push_back(stopwatch.seconds());
    }
    add(label, median_of(times), samples, "plain C++");
  }

  // Both precisions on the first device of that kind, or on any if `gpu` is not given.
  void add_engine(const std::string& label, render::BackendKind backend, std::optional<bool> gpu) {
    const auto fits = [&](const render::DeviceInfo& device) {
      return device.backend == backend && gpu.value_or(device.is_gpu) == device.is_gpu;
    };
    const auto device = std::ranges::find_if(devices_.devices, fits);
    for (const scene::Precision precision : {scene::Precision::Float, scene::Precision::Double}) {
      const std::string row = fmt::format("{} {}", label, scene::name_of(precision));
      try {
        if (device == devices_.devices.end()) throw DeviceFailure(why_missing(backend));
        add_device(row, *device, precision);
      } catch (const DeviceFailure& failure) {
        table_.add_skipped(row, failure.what());
      }
    }
  }

  const Table& table() const { return table_; }

 private:
  std::string why_missing(render::BackendKind backend) const {
    for (const std::string& reason : devices_.missing) {
      if (reason.starts_with(render::name_of(backend))) return reason;
    }
    return "this machine has no such device";
  }

  void add_device(const std::string& label, const render::DeviceInfo& device, scene::Precision precision) {
    devices::EngineOptions engine_options = options_.engine;
    engine_options.backend = device.backend;
    engine_options.device = device.index;
    devices::Engine engine(engine_options);
    if (precision == scene::Precision::Double && !engine.backend().device().has_doubles) {
      throw DeviceFailure("doubles are off or missing on " + device.name);
    }
    scene::Scene scene = scene_;
    scene.precision = precision;
    const auto grid = make_bench_grid(engine, size_);
    const double seconds = time_pixels(engine, scene, *grid, options_.runs, progress_);
    add(label, seconds, grid->samples(), device.name);
  }

  void add(const std::string& label, double seconds, std::span<const scene::Sample> samples,
           const std::string& device) {
    if (table_.rows.empty()) first_seconds_ = seconds;
    std::size_t agreeing = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const double exact = exact_[i].escape_value();
      agreeing += samples[i].escape_value() == exact || std::abs(samples[i].escape_value() - exact) <= 0.02;
    }
    const render::Verdict verdict = render::verify(scene_, render::Framing::whole(size_), kIterations,
                                                   samples, kVerifiedPixels, pool_, progress_);
    table_.rows.push_back({label, seconds, first_seconds_ / seconds,
                           100.0 * static_cast<double>(agreeing) / static_cast<double>(samples.size()),
                           100.0 * verdict.agreed / std::max(verdict.checked, 1), device});
  }

  static constexpr std::uint64_t kIterations = 1000;

  const BenchOptions& options_;
  const Progress& progress_;
  scene::Scene scene_ = bench_scene("-1.7549", "0", "80", kIterations);
  Size size_;
  ThreadPool pool_;
  devices::DeviceList devices_ = devices::list_devices();
  std::vector<scene::Sample> exact_;
  double first_seconds_ = 0;
  Table table_{
      "classic", "", {"method", "seconds", "speedup", "agreement_percent", "verified_percent", "note"}};
};

}  // namespace

Table classic_suite(const BenchOptions& options, const Progress& progress) {
  ClassicTable classic(options, progress);
  classic.add_textbook("C++ float, 1 thread", Arithmetic::Float, 1);
  classic.add_textbook("C++ float, 4 threads", Arithmetic::Float, 4);
  classic.add_textbook("C++ float, 8 threads", Arithmetic::Float, 8);
  classic.add_textbook("128-bit fixed point, 2 threads", Arithmetic::Fixed128, 2);
  classic.add_engine("SIMD", render::BackendKind::Cpu, false);
  classic.add_engine("OpenCL CPU", render::BackendKind::OpenCl, false);
  classic.add_engine("OpenCL GPU", render::BackendKind::OpenCl, true);
  classic.add_engine("OpenGL", render::BackendKind::Gl, std::nullopt);
  return classic.table();
}

}  // namespace mandelscope::bench
