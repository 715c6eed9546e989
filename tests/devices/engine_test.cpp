#include <thread>

#include "deep/reference/reference.hpp"
#include "devices/cpu/simd_targets.hpp"
#include "devices/exact.hpp"
#include "devices/opencl/opencl_backend.hpp"
#include "render/verify/verify.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

constexpr Size kPicture{100, 70};
const EngineOptions kCpu{.backend = BackendKind::Cpu};

TEST(Cpu, IsRightWithEverySimdTarget) {
  const std::vector<Scene> scenes{random_place(1, 4), random_place(2, 24), random_place(3, 140)};
  for (const std::string& target : simd_targets()) {
    const SimdTargetOverride override(target);
    ASSERT_EQ(simd_targets().front(), target);
    for (const bool doubles : {true, false}) {
      Engine engine({.backend = BackendKind::Cpu, .doubles = doubles});
      for (const Scene& scene : scenes)
        EXPECT_TRUE(is_right(scene, render_whole(engine, scene, kPicture))) << target;
    }
  }
}

TEST(Cpu, GivesTheSamePictureOnOneAndOnManyThreads) {
  Engine one({.backend = BackendKind::Cpu, .threads = 1});
  Engine many({.backend = BackendKind::Cpu, .threads = 7});
  for (const Scene& scene : {random_place(1, 4), random_place(3, 60)}) {
    EXPECT_TRUE(render_whole(one, scene, kPicture).samples == render_whole(many, scene, kPicture).samples);
  }
}

// A processor gets the vector kernel, so only posing as a GPU makes OpenCL compile the one that GPUs run.
TEST(OpenCl, RunsThePlainKernelOfGpus) {
  DeviceInfo device = opencl_devices().front();
  device.is_gpu = true;
  ThreadPool pool(1);
  const auto backend = open_opencl_backend(device, pool);
  const Planner planner(*backend, pool, true);
  const auto grid = backend->make_grid(kPicture);
  for (const Precision precision : {Precision::Float, Precision::Double}) {
    Scene scene = random_place(1, precision == Precision::Float ? 4 : 24);
    scene.precision = precision;
    const Task task = planner.plan(scene, Framing::whole(kPicture), IterationLimit::of(scene), {});
    grid->begin(task);
    grid->enqueue(Region::whole(kPicture), 1);
    while (!grid->advance(1)) {
    }
    const std::span<const Sample> samples = grid->samples();
    EXPECT_TRUE(is_right(scene, {kPicture, {samples.begin(), samples.end()}, task}));
  }
}

TEST(Planner, ServesSeveralThreads) {
  Engine engine(kCpu);
  const Scene scene = scene_at("0", "1", "1e300", 5000);
  Task other;
  std::jthread planner([&] {
    other = engine.planner().plan(scene_at("-2", "0", "1e200", 900), Framing::whole(kPicture), {900}, {});
  });
  const Picture picture = render_whole(engine, scene, kPicture);
  planner.join();
  EXPECT_TRUE(is_right(scene, picture));
  EXPECT_NE(other.reference, picture.task.reference);
}

TEST(Planner, KeepsAnOrbitOnlyWhileItServes) {
  Engine engine(kCpu);
  const Framing framing = Framing::whole(kPicture);
  Scene scene = scene_at("0", "1", "1e100", 5000);
  const auto is_ready = [&](const char* zoom) {
    scene.view.zoom = Decimal::parse(zoom);
    return engine.planner()
        .plan_if_ready(scene, framing, IterationLimit::of(scene), Planner::Fit::Exact)
        .has_value();
  };
  EXPECT_FALSE(is_ready("1e100"));
  engine.planner().plan(scene, framing, IterationLimit::of(scene), {});
  EXPECT_TRUE(is_ready("2e100"));
  EXPECT_FALSE(is_ready("1e120"));
  EXPECT_TRUE(is_ready("1e20"));
  EXPECT_TRUE(is_right(scene, render_whole(engine, scene, kPicture)));
}

TEST(Planner, GrowsACutOrbitForThePresentView) {
  Engine engine(kCpu);
  const Task first = render_whole(engine, scene_at("0", "1", "1e100", 100), kPicture).task;
  Scene scene = scene_at("0", "1", "1e107", 100);
  scene.view = panned(scene.view, kPicture, {900, 0});
  const Task task = render_whole(engine, scene, kPicture).task;
  ASSERT_EQ(task.reference, first.reference);
  const Task raised = engine.planner().raised(task, 5000, {});
  EXPECT_EQ(raised.reference->built_for.centre, scene.view.centre);
  EXPECT_EQ(raised.origin, glm::dvec2(0));
}

TEST(Planner, WarnsWhereAChosenPrecisionRunsOut) {
  Engine engine(kCpu);
  Scene scene = scene_at("0", "1", "1e9", 100);
  scene.precision = Precision::Float;
  EXPECT_FALSE(render_whole(engine, scene, kPicture).task.warning.empty());
  scene.precision = Precision::Double;
  EXPECT_TRUE(render_whole(engine, scene, kPicture).task.warning.empty());
  Engine without_doubles({.backend = BackendKind::Cpu, .doubles = false});
  EXPECT_THROW(render_whole(without_doubles, scene, kPicture), InputError);
}

TEST(AutomaticIterations, RiseAsFarAsPixelsEscape) {
  Engine engine(kCpu);
  for (Scene scene : {scene_at("-0.75", "0.00003", "1e11", 1), scene_at("0", "1", "1e3000", 1)}) {
    scene.iterations.reset();
    const Picture picture = render_whole(engine, scene, {16, 16});
    EXPECT_GT(std::ranges::count_if(picture.samples, &Sample::escaped), 16 * 16 * 9 / 10);
  }
  EXPECT_LE(render_whole(engine, Scene{}, kPicture).task.limit, 4096U);
}

TEST(Engine, StopsWhenCancelled) {
  Engine engine({.backend = BackendKind::Cpu, .shortcuts = false});
  std::stop_source stop;
  const Progress progress{stop.get_token(), [&](auto, auto) { stop.request_stop(); }};
  const auto grid = engine.backend().make_grid(kPicture);
  EXPECT_THROW(
      engine.render(scene_at("0", "0", "10", 1'000'000'000'000), Framing::whole(kPicture), *grid, progress),
      Cancelled);
}

TEST(Engine, FallsBackOnlyUnderAuto) {
  const std::vector<DeviceInfo> devices = list_devices().devices;
  const auto devices_tried = [](const EngineOptions& options) {
    Engine engine(options);
    std::vector<std::string> names;
    std::size_t warnings = 0;
    const auto fail = [&] {
      names.push_back(engine.backend().device().name);
      throw DeviceFailure("lost");
    };
    EXPECT_THROW(engine.with_fallback(fail, [&](const std::string&) { ++warnings; }), DeviceFailure);
    EXPECT_EQ(warnings + 1, names.size());
    return names;
  };
  EXPECT_TRUE(std::ranges::equal(devices_tried({}), devices, {}, {}, &DeviceInfo::name));
  EXPECT_EQ(devices_tried({.backend = BackendKind::Gl}).size(), 1U);
  EXPECT_THROW(Engine({.backend = BackendKind::Gl, .device = 99}), DeviceFailure);
}

TEST(Verify, TellsARightPictureFromAShiftedOne) {
  Engine engine(kCpu);
  Scene scene = random_place(4, 60);
  const Picture picture = render_whole(engine, scene, kPicture);
  const auto verdict = [&] {
    return verify(scene, picture.task.framing, picture.task.limit, picture.samples, 30, engine.pool(), {});
  };
  EXPECT_EQ(verdict().checked, 30);
  EXPECT_EQ(verdict().agreed, 30);
  scene.view = panned(scene.view, kPicture, {1, 1});
  EXPECT_LT(verdict().agreed, 15);
}

}  // namespace
}  // namespace mandelscope
