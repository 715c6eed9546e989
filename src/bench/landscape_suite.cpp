#include <fmt/format.h>

#include <functional>

#include "app/view/explorer.hpp"
#include "bench/suites.hpp"
#include "bench/timing.hpp"
#include "landscape/landscape.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope::bench {
namespace {

// Moves a landscape as the window would, and waits for a new picture at each frame.
class LandscapeFlight {
 public:
  LandscapeFlight(devices::Engine& engine, Size size, const Progress& progress)
      : landscape_(landscape::make_landscape(engine)),
        request_{.picture = size,
                 .region = {0, 0, size.width, size.height},
                 .samples = 1,
                 .purpose = render::Rendition::Purpose::Live},
        pixels_(size.area()),
        progress_(progress) {}

  void visit(const scene::Scene& scene) {
    constexpr double kOctavesPerSecond = 2;
    constexpr double kDegreesPerSecond = 45;
    const Size size = request_.picture;
    const glm::dvec2 middle = scene::centre_of(size);
    request_.scene = scene;
    scene::View& view = request_.scene.view;
    const auto zoom = [&](double octaves) { view = scene::zoomed(view, size, middle, octaves); };
    rest();
    move(2, [&](double seconds) { zoom(kOctavesPerSecond * seconds); });
    move(1, [&](double seconds) {
      view = scene::with_rotation(view, scene::rotation_degrees(view) + kDegreesPerSecond * seconds);
      view.tilt *= 1 - seconds / 4;
    });
    move(1, [&](double seconds) { view = scene::panned(view, size, middle * seconds); });
    move(1, [&](double seconds) { zoom(-kOctavesPerSecond * seconds); });
    sharp_seconds.push_back(rest());
  }

  std::vector<double> frame_seconds;
  // Without reading the picture back, which a window on the same GPU does not do.
  std::vector<double> drawing_seconds;
  std::vector<double> rows;  // of each frame
  std::vector<double> sharp_seconds;

 private:
  static constexpr double kSliceSeconds = 0.008;

  double rest() {
    const Stopwatch stopwatch;
    landscape_->begin(request_);
    while (!landscape_->advance(kSliceSeconds, progress_)) {
    }
    take_picture();
    return stopwatch.seconds();
  }

  void move(double duration, const std::function<void(double seconds)>& input) {
    constexpr double kShortestFrame = 1.0 / 60;
    constexpr double kLongestFrame = 0.1;
    for (double time = 0, step = kShortestFrame; time < duration; time += step) {
      input(step);
      const Stopwatch stopwatch;
      landscape_->begin(request_);
      int height = 0;
      while (height == 0) {
        landscape_->advance(kSliceSeconds, progress_);
        height = take_picture();
      }
      frame_seconds.push_back(stopwatch.seconds());
      drawing_seconds.push_back(frame_seconds.back() - reading_seconds_);
      rows.push_back(height);
      step = std::clamp(frame_seconds.back(), kShortestFrame, kLongestFrame);
    }
  }

  // Gives its height, or 0 if there is none yet.
  int take_picture() {
    const render::Rendition::Drawn drawn = landscape_->draw();
    const Stopwatch stopwatch;
    if (drawn.canvas != nullptr) drawn.canvas->read(std::span(pixels_).first(drawn.size.area()), 0, 0);
    reading_seconds_ = stopwatch.seconds();
    return drawn.size.height;
  }

  std::unique_ptr<render::Rendition> landscape_;
  render::Rendition::Request request_;
  std::vector<Rgba8> pixels_;
  double reading_seconds_ = 0;
  const Progress& progress_;
};

}  // namespace

Table landscape_suite(const BenchOptions& options, const Progress& progress) {
  constexpr int kDepths = 5;
  constexpr double kDivedOctaves = 4;
  NamedScene target = deep_scenes(options).back();
  devices::Engine engine(options.engine);
  const render::DeviceInfo& device = engine.backend().device();
  const Size size = options.size.value_or(device.is_gpu ? Size{1920, 1080} : Size{1280, 720});
  if (size.area() > device.max_grid_samples)
    throw InputError(fmt::format("--size: a benchmark on {} holds at most {} pixels", device.name,
                                 device.max_grid_samples));
  scene::View& view = target.scene.view;
  view.warp = {};
  target.scene.buddhabrot.reset();
  if (view.tilt == 0) view.tilt = app::Explorer::kUsualTilt;
  const double top = scene::View().zoom.log2_abs();
  const double bottom = std::max(top, view.zoom.log2_abs() - kDivedOctaves);
  LandscapeFlight flight(engine, size, progress);
  for (int depth = 0; depth < kDepths; ++depth) {
    progress.report("landscape", 1.0 * depth / kDepths);
    view.zoom = Decimal::from_log2(std::lerp(top, bottom, depth / (kDepths - 1.0)));
    flight.visit(target.scene);
  }
  return {"landscape",
          fmt::format("flights down to {}, {}x{}, on {}, with a new picture read back for each frame",
                      target.name, size.width, size.height, device.name),
          {"measure", "value"},
          {{"frames", static_cast<double>(flight.frame_seconds.size())},
           {"median frame, ms", 1e3 * median_of(flight.frame_seconds)},
           {"99th percentile frame, ms", 1e3 * percentile(flight.frame_seconds, 0.99)},
           {"the same without reading back, ms", 1e3 * percentile(flight.drawing_seconds, 0.99)},
           {"longest frame, ms", 1e3 * percentile(flight.frame_seconds, 1)},
           {"median rows of a frame", median_of(flight.rows)},
           {"fewest rows of a frame", std::ranges::min(flight.rows)},
           {"median time to sharp, ms", 1e3 * median_of(flight.sharp_seconds)}}};
}

}  // namespace mandelscope::bench
