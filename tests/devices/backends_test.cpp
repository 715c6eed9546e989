#include <fmt/format.h>

#include "deep/find/minibrot.hpp"
#include "deep/reference/reference.hpp"
#include "devices/exact.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

constexpr Size kSize{52, 36};

class EveryBackend : public testing::TestWithParam<EngineOptions> {
 protected:
  // For the picture, on a grid that is then left to the test.
  Task start(const Scene& scene, SampleGrid& grid) {
    Task task = engine_.planner().plan(scene, Framing::whole(grid.size()), IterationLimit::of(scene), {});
    grid.begin(task);
    return task;
  }

  static void finish(SampleGrid& grid, int stride = 1, double slice_seconds = 0.05) {
    grid.enqueue(Region::whole(grid.size()), stride);
    while (!grid.advance(slice_seconds)) {
    }
  }

  // One for each method that the engine has.
  static std::vector<Scene> shallow_to_deep() {
    return {random_place(1, 4), random_place(2, 24), random_place(3, 70)};
  }

  static Scene minibrot_near(const Scene& place) {
    const Minibrot found =
        find_minibrot(place.view.centre, -place.view.zoom.log2_abs(), 100'000, {}).value_or(Minibrot{});
    return {.view = {found.nucleus, found.zoom}, .iterations = 60 * found.period};
  }

  Engine engine_{GetParam()};
};

TEST_P(EveryBackend, IsRightAtSeededRandomPlaces) {
  for (unsigned seed = 1; seed <= 8; ++seed) {
    Scene scene = random_place(seed, 3 * static_cast<int>(seed * seed));
    scene.view = with_rotation(scene.view, 40.0 * seed);
    EXPECT_TRUE(is_right(scene, render_whole(engine_, scene, kSize))) << "seed " << seed;
  }
}

TEST_P(EveryBackend, IsRightOnBothSidesOfEachChangeOfMethod) {
  for (const int log2_pixel : {-16, -44}) {
    Scene scene = random_place(20 - log2_pixel, -log2_pixel - 2);
    std::vector<Method> methods;
    for (const double side : {0.01, -0.01}) {
      scene.view.zoom = Decimal::from_log2(2 - std::log2(kSize.height) - log2_pixel - side);
      const Picture picture = render_whole(engine_, scene, kSize);
      EXPECT_TRUE(is_right(scene, picture)) << "at 2^" << log2_pixel + side;
      methods.push_back(picture.task.method);
    }
    EXPECT_EQ(methods[0] != methods[1], !is_perturbed(methods[0]));
  }
}

TEST_P(EveryBackend, IsRightWhereFloatsAndDoublesUnderflow) {
  for (const char* zoom : {"1e37", "1e45", "1e300", "1e307", "1e325", "1e700"}) {
    const Scene scene = scene_at("0", "1", zoom, 8000);
    EXPECT_TRUE(is_right(scene, render_whole(engine_, scene, kSize))) << zoom;
  }
}

TEST_P(EveryBackend, IsRightAroundMinibrots) {
  for (const Scene& place :
       {random_place(5, 30), scene_at("0", "1", "1e50", 1), scene_at("-2", "0", "1e170", 1)}) {
    const Scene scene = minibrot_near(place);
    EXPECT_TRUE(is_right(scene, render_whole(engine_, scene, kSize))) << scene.view.zoom.text();
  }
}

TEST_P(EveryBackend, DrawsJuliaSetsAtAnyDepth) {
  const DecimalComplex rabbit{Decimal::parse("-0.123"), Decimal::parse("0.745")};
  const DecimalComplex dust{Decimal::parse("-0.8"), Decimal::parse("0.2")};
  for (const Scene& scene :
       {random_place(1, 2, rabbit), random_place(2, 60, rabbit), random_place(3, 150, dust)}) {
    EXPECT_TRUE(is_right(scene, render_whole(engine_, scene, kSize))) << scene.view.zoom.text();
  }
}

// There every pixel is squared at once. The first two zooms lie either side of the end of plain doubles.
TEST_P(EveryBackend, DrawsJuliaSetsAroundTheCriticalPoint) {
  const DecimalComplex dendrite{{}, Decimal::parse("1")};
  for (const char* zoom : {"4.6e5", "4.7e5", "1e10", "1e200"}) {
    const Scene scene{{{}, Decimal::parse(zoom)}, {dendrite}, 3000};
    EXPECT_TRUE(is_right(scene, render_whole(engine_, scene, kSize))) << zoom;
  }
}

// Every point crawls through a gap whose width is in the constant's last digits.
TEST_P(EveryBackend, DrawsJuliaSetsOfAlmostParabolicConstants) {
  const Scene scene{.view = {{}, Decimal::parse("8")},
                    .fractal = {DecimalComplex{Decimal::parse("0.25000000001"), {}}},
                    .iterations = 1'100'000};
  const Picture picture = render_whole(engine_, scene, {4, 2});
  EXPECT_GT(picture.samples[1].escape_value(), 990'000);
  EXPECT_TRUE(is_right(scene, picture, 2));
}

TEST_P(EveryBackend, IsRightAlongACompressedOrbit) {
  const DecimalComplex rabbit{Decimal::parse("-0.123"), Decimal::parse("0.745")};
  for (const Scene& scene :
       {random_place(3, 140), minibrot_near(random_place(5, 120)), random_place(2, 200, rabbit)}) {
    Task task = engine_.planner().plan(scene, Framing::whole(kSize), IterationLimit::of(scene), {});
    auto reference =
        std::make_shared<Reference>(build_reference(*task.need, {.max_bytes = 16'000}, engine_.pool(), {}));
    ASSERT_GT(reference->steps, 2 * reference->table.head);
    ASSERT_FALSE(reference->is_full);
    task.reference = reference;
    task.origin = {};
    const auto grid = engine_.backend().make_grid(kSize);
    // A limit stops some samples between two waypoints.
    const std::uint64_t limit = std::exchange(task.limit, reference->centre_steps * 3 / 4);
    grid->begin(task);
    finish(*grid);
    task.limit = limit;
    grid->raise_limit(task);
    finish(*grid);
    const std::span<const Sample> samples = grid->samples();
    EXPECT_TRUE(is_right(scene, {kSize, {samples.begin(), samples.end()}, task})) << scene.view.zoom.text();
  }
}

TEST_P(EveryBackend, CountsPastEveryLoopCap) {
  const Scene scene = scene_at("0.2500000018", "0", "1e14", 200'000);
  const Picture picture = render_whole(engine_, scene, {12, 9});
  EXPECT_GT(picture.samples.front().escape_value(), 70'000);
  EXPECT_TRUE(is_right(scene, picture));
}

TEST_P(EveryBackend, RecognisesTheInteriorUnderAHugeLimit) {
  for (Scene scene : {scene_at("-1.7549", "0", "80", 1), minibrot_near(scene_at("0", "1", "1e50", 1)),
                      scene_at("-0.12", "0.7", "1e40", 1)}) {
    scene.view = zoomed(scene.view, kSize, {26, 18}, 5);
    scene.iterations = 10'000'000'000;
    const Picture picture = render_whole(engine_, scene, {16, 16});
    EXPECT_EQ(std::ranges::count(picture.samples, SampleKind::Interior, &Sample::kind), 256);
  }
}

TEST_P(EveryBackend, IsRightAcrossTheEdgesOfTheCardioidAndTheDisc) {
  for (const Scene& scene : {scene_at("0.25001", "0", "1e7", 5000), scene_at("-0.75", "0.001", "8e5", 5000),
                             scene_at("-1.25", "0.0004", "2e6", 5000)}) {
    EXPECT_TRUE(is_right(scene, render_whole(engine_, scene, kSize)));
  }
}

TEST_P(EveryBackend, IsRightWithoutShortcuts) {
  EngineOptions options = GetParam();
  options.shortcuts = false;
  Engine plodding(options);
  for (const Scene& scene : {scene_at("-0.6", "0", "1.4", 300), random_place(3, 70)}) {
    const Picture picture = render_whole(plodding, scene, kSize);
    EXPECT_TRUE(is_right(scene, picture));
    EXPECT_EQ(std::ranges::count(picture.samples, SampleKind::Interior, &Sample::kind), 0);
  }
}

TEST_P(EveryBackend, GivesTheSameValuesInTilesAndInTinySlices) {
  for (const Scene& scene : shallow_to_deep()) {
    const Picture whole = render_whole(engine_, scene, kSize);
    Task task = whole.task;
    task.framing.region = {24, 8, 28, 16};
    const auto grid = engine_.backend().make_grid(task.framing.region.size());
    grid->begin(task);
    finish(*grid, 1, 0);
    for (int y = 0; y < 16; ++y) {
      EXPECT_EQ(values_of(grid->samples().subspan(y * 28, 28)),
                values_of(std::span(whole.samples).subspan((y + 8) * kSize.width + 24, 28)));
    }
  }
}

TEST_P(EveryBackend, RefinesFromCoarseToFineAndRaisesTheLimit) {
  for (const Scene& scene : shallow_to_deep()) {
    Scene low = scene;
    low.iterations = 21;
    engine_.planner().forget_orbits();
    const auto grid = engine_.backend().make_grid(kSize);
    Task task = start(low, *grid);
    finish(*grid, 4);
    EXPECT_EQ(std::ranges::count(grid->samples(), SampleKind::Pending, &Sample::kind), 52 * 36 - 13 * 9);
    for (const std::uint64_t limit :
         {std::uint64_t{77}, scene.iterations.value_or(0) / 3, scene.iterations.value_or(0)}) {
      task = engine_.planner().raised(task, limit, {});
      grid->raise_limit(task);
      grid->enqueue(Region::whole(kSize), 2);
      finish(*grid);
    }
    const std::span<const Sample> samples = grid->samples();
    EXPECT_TRUE(is_right(scene, {kSize, {samples.begin(), samples.end()}, task}));
  }
}

TEST_P(EveryBackend, KeepsItsSamplesAcrossAPan) {
  for (Scene scene : shallow_to_deep()) {
    const auto grid = engine_.backend().make_grid(kSize);
    const Task before = start(scene, *grid);
    finish(*grid);
    const Sample corner = grid->samples()[3 * kSize.width];
    scene.view = panned(scene.view, kSize, {5, -3});
    const Task after = engine_.planner().plan(scene, Framing::whole(kSize), IterationLimit::of(scene), {});
    EXPECT_EQ(after.reference, before.reference);
    grid->begin_shifted(after, 5, -3);
    EXPECT_EQ(grid->samples()[5].escape_value(), corner.escape_value());
    EXPECT_EQ(std::ranges::count(grid->samples(), SampleKind::Pending, &Sample::kind), 52 * 36 - 47 * 33);
    finish(*grid);
    const std::span<const Sample> samples = grid->samples();
    EXPECT_TRUE(is_right(scene, {kSize, {samples.begin(), samples.end()}, after}));
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryBackend,
                         testing::Values(EngineOptions{.backend = BackendKind::Cpu},
                                         EngineOptions{.backend = BackendKind::Cpu, .doubles = false},
                                         EngineOptions{.backend = BackendKind::Gl},
                                         EngineOptions{.backend = BackendKind::Gl, .doubles = false},
                                         EngineOptions{.backend = BackendKind::OpenCl}),
                         name_of_engine);

}  // namespace
}  // namespace mandelscope
