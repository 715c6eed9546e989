#include "bench/motion_bench.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "app/application.hpp"
#include "gl/context.hpp"
#include "model/limits.hpp"
#include "platform/folders.hpp"
#include "ui/compositor.hpp"

namespace mandelscope {
namespace {

constexpr int kStations = 5;
constexpr double kDiveOctaves = 10;
constexpr double kOctavesPerSecond = 5;

double percentile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1];
}

class Flight {
 public:
  Flight(const Scene& scene, Size size, const EngineOptions& engine, const Progress& progress)
      : progress_(progress),
        scene_(scene),
        app_({.scene = Scene(),
              .engine = engine,
              .size = size,
              .config_folder = folder_.path(),
              .state_folder = folder_.path(),
              .wake = [this] { has_news_ = true; }}),
        compositor_(context_.api()),
        target_(context_.api(), size) {}

  MotionResult run() {
    const double top = View().zoom.log2_abs();
    const double bottom = std::max(top, scene_.view.zoom.log2_abs() - kDiveOctaves);
    for (int station = 0; station < kStations; ++station) {
      progress_.report("motion", 1.0 * station / kStations);
      visit(std::lerp(top, bottom, station / (kStations - 1.0)));
    }
    result_.device = app_.view().status().device.name;
    result_.display = context_.device().name;
    result_.frames = static_cast<int>(frame_times_.size());
    result_.median_frame = percentile(frame_times_, 0.5);
    result_.p99_frame = percentile(frame_times_, 0.99);
    result_.longest_frame = percentile(frame_times_, 1);
    result_.median_sharp = percentile(sharp_times_, 0.5);
    result_.longest_sharp = percentile(sharp_times_, 1);
    return result_;
  }

 private:
  void visit(double octave) {
    Scene start = scene_;
    start.view.zoom = Decimal::from_log2(octave);
    Explorer& explorer = app_.explorer();
    explorer.go_to(start);
    explorer.finish_easing();
    is_measuring_ = false;
    await_phase(Phase::Smoothing);
    is_measuring_ = true;

    const glm::dvec2 middle = centre_of(explorer.size());
    const double notches = kOctavesPerSecond * frame_seconds_ / Explorer::kOctavesPerNotch;
    move_and_stop(kDiveOctaves / kOctavesPerSecond, [&] { explorer.scroll(middle, notches, 0); });
    move_and_stop(1, [&] { explorer.drag({std::round(middle.x * frame_seconds_), 2}); });
    move_and_stop(1, [&] { explorer.scroll(middle, -notches, 0); });
    time_cancelling();
  }

  void move_and_stop(double seconds, const std::function<void()>& input) {
    Stopwatch since_input;
    for (int i = 0; i < std::lround(seconds / frame_seconds_); ++i) {
      draw_frame([&] {
        since_input = {};
        input();
      });
    }
    ++result_.stops;
    if (await_phase(Phase::Smoothing)) {
      ++result_.stops_that_needed_an_orbit;
    } else {
      sharp_times_.push_back(since_input.seconds());
    }
  }

  // True if it had to wait for an orbit.
  bool await_phase(Phase phase) {
    bool waited = false;
    do {
      draw_frame([] {});
      waited |= app_.view().phase() == Phase::Orbit;
      if (app_.view().phase() == Phase::Halted) throw Failure("the viewport cannot draw this scene");
    } while (app_.view().phase() < phase);
    return waited;
  }

  void time_cancelling() {
    // So many samples keep any device busy.
    app_.set_samples(kMaxSamples);
    app_.explorer().scroll(centre_of(app_.explorer().size()), 1, 0);
    app_.explorer().finish_easing();
    for (int i = 0; i < 6; ++i) draw_frame([] {});
    const Stopwatch stopwatch;
    for (app_.view().halt(); app_.view().phase() != Phase::Halted; app_.refresh()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    result_.longest_cancel = std::max(result_.longest_cancel, stopwatch.seconds());
    app_.set_samples(0);
    has_news_ = true;
  }

  void draw_frame(const std::function<void()>& input) {
    progress_.throw_if_cancelled();
    std::this_thread::sleep_for(std::chrono::duration<double>(frame_seconds_ - since_frame_.seconds()));
    const double seconds = std::exchange(since_frame_, {}).seconds();
    input();
    const bool has_news = has_news_.exchange(false);
    // Like the window, it draws nothing while nothing changes.
    if (!has_news && !app_.explorer().is_moving() && app_.scene() == drawn_) return;
    drawn_ = app_.scene();
    app_.update(seconds, {}, centre_of(app_.explorer().size()));
    compositor_.draw(app_.view().composition(), app_.explorer().size());
    context_.api().Finish();
    if (!is_measuring_) return;
    frame_times_.push_back(since_frame_.seconds());
    result_.frames_with_holes += app_.view().composition().has_holes;
  }

  const Progress& progress_;
  Scene scene_;
  Scene drawn_;
  std::atomic<bool> has_news_ = false;
  TemporaryFolder folder_;
  gl::Context context_{gl::Profile::Drawing};
  Application app_;
  Compositor compositor_;
  OffscreenTarget target_;
  double frame_seconds_ = compositor_.frame_seconds(1.0 / 60);
  Stopwatch since_frame_;
  bool is_measuring_ = false;
  std::vector<double> frame_times_;
  std::vector<double> sharp_times_;
  MotionResult result_;
};

}  // namespace

MotionResult bench_motion(const Scene& scene, Size size, const EngineOptions& engine,
                          const Progress& progress) {
  return Flight(scene, size, engine, progress).run();
}

}  // namespace mandelscope
