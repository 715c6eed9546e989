#include "deep/find/minibrot.hpp"
#include "deep/reference/reference.hpp"
#include "devices/cpu/cpu_backend.hpp"
#include "devices/exact.hpp"
#include "formula/catalogue/classics.hpp"
#include "render/verify/verify.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

class HardPlaces : public testing::Test {
 protected:
  static Scene automatic(Scene scene) {
    scene.iterations.reset();
    return scene;
  }

  static Scene julia_set(const char* re, const char* im) {
    return {.view = {.centre = {}}, .fractal = {DecimalComplex{Decimal::parse(re), Decimal::parse(im)}}};
  }

  double undecided_in(const Picture& picture) {
    return undecided_share(picture.task,
                           {statistics_of(picture.samples, engine_.pool()), picture.samples.size()});
  }

  Verdict verdict_on(const Scene& scene, const Picture& picture, int pixels) {
    return verify(scene, picture.task.framing, picture.task.limit, picture.samples, pixels, engine_.pool(),
                  {});
  }

  static std::ptrdiff_t escaped_in(const Picture& picture) {
    return std::ranges::count_if(picture.samples, &Sample::escaped);
  }

  Engine engine_{{.backend = BackendKind::Cpu}};
};

// Among minibrots of period 5, seven within one another, the lanes of a block come close to zero at different
// times. One that rebases too early with the others then loses its accuracy in the next skip.
TEST_F(HardPlaces, SkippingMovesADenseViewFarLessThanATwentiethOfAPixel) {
  constexpr Size kView{48, 32};
  const Scene scene = scene_at("0.362542879035121981937789", "0.642708069217669518243450", "2e18", 1'500'000);
  const auto draw = [&](Engine& engine, double shift) {
    const auto grid = engine.backend().make_grid(kView);
    engine.render(scene, {kView, Region::whole(kView), {shift, 0}}, *grid, {});
    return values_of(grid->samples());
  };
  Engine plodding({.backend = BackendKind::Cpu, .shortcuts = false});
  const std::vector<double> exact = draw(plodding, 0);
  const auto distance = [&](const std::vector<double>& values) {
    double sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      sum += std::abs(std::log(std::min(values[i], 1.5e6) / std::min(exact[i], 1.5e6)));
    }
    return sum;
  };
  EXPECT_LT(distance(draw(engine_, 0)), distance(draw(plodding, 0.05)) / 6);
}

TEST_F(HardPlaces, TheInsideOfADeepMinibrotIsKnownAfterAFewPeriods) {
  const Minibrot found = find_minibrot({{}, Decimal::parse("1")}, -60, 1000, {}).value_or(Minibrot{});
  const Scene scene{.view = {found.nucleus, found.zoom}, .iterations = 200 * found.period};
  const Picture picture = render_whole(engine_, scene, {64, 64});
  const auto count = [&](SampleKind kind) {
    return std::ranges::count(picture.samples, kind, &Sample::kind);
  };
  EXPECT_GT(count(SampleKind::Interior), 2 * count(SampleKind::Stopped));
  Engine plodding({.backend = BackendKind::Cpu, .shortcuts = false});
  EXPECT_EQ(escaped_in(picture), escaped_in(render_whole(plodding, scene, picture.size)));
}

TEST_F(HardPlaces, VerifyJudgesADenseViewAsAWhole) {
  Scene scene = scene_at("0.362542879035", "0.642708069218", "1e9", 20'000);
  const Picture picture = render_whole(engine_, scene, {48, 32});
  const Verdict right = verdict_on(scene, picture, 100);
  EXPECT_GT(right.dense, 50);
  EXPECT_TRUE(right.is_clean());
  scene.view = panned(scene.view, picture.size, {1, 0});
  EXPECT_FALSE(verdict_on(scene, picture, 100).is_clean());
}

TEST_F(HardPlaces, VerifyRaisesNoAlarmInADeepMinibrot) {
  const Minibrot found = find_minibrot({Decimal::parse("-2"), {}}, -50, 1000, {}).value_or(Minibrot{});
  const Scene scene{.view = {found.nucleus, found.zoom}, .iterations = 400 * found.period};
  const Verdict verdict = verdict_on(scene, render_whole(engine_, scene, {24, 16}), 24 * 16);
  EXPECT_EQ(verdict.checked, 24 * 16);
  EXPECT_TRUE(verdict.is_clean());
}

TEST_F(HardPlaces, VerifyCanBeCancelled) {
  const Scene scene = scene_at("0.25", "0", "1e40", 1'000'000'000'000);
  std::stop_source stop;
  const Progress progress{.stop = stop.get_token(),
                          .counter = [&](auto, auto, auto) { stop.request_stop(); }};
  const std::vector<Sample> samples(64);
  EXPECT_THROW(verify(scene, Framing::whole({8, 8}), 1'000'000'000'000, samples, 8, engine_.pool(), progress),
               Cancelled);
}

TEST_F(HardPlaces, AutomaticIterationsLetAllOfADustyJuliaSetEscape) {
  const Picture dust = render_whole(engine_, julia_set("-0.75", "0.002"), {64, 36});
  EXPECT_EQ(escaped_in(dust), 64 * 36);
  // This one has an inside, which no limit would recognise.
  const Picture parabolic = render_whole(engine_, julia_set("-0.75", "0"), {64, 36});
  EXPECT_LE(parabolic.task.limit, 4096U);
  EXPECT_LT(undecided_in(parabolic), 0.005);
}

TEST_F(HardPlaces, AutomaticIterationsGoOnWhereNothingHasEscapedYet) {
  // The first needs a longer orbit than is traced at first, and the second is drawn without one.
  for (const char* zoom : {"1e15", "1e12"}) {
    const Picture picture = render_whole(engine_, automatic(scene_at("-0.75", "0.000002", zoom, 1)), {3, 3});
    EXPECT_GT(escaped_in(picture), 0) << zoom;
  }
}

TEST_F(HardPlaces, AutomaticIterationsStopWhereTheCostIsOutOfProportion) {
  const Picture picture =
      render_whole(engine_, automatic(scene_at("-0.3905408702184", "-0.5867879073469", "1e6", 1)), {32, 18});
  EXPECT_LE(picture.task.limit, 1U << 26);
  EXPECT_GT(escaped_in(picture), 32 * 18 / 3);
}

TEST_F(HardPlaces, OnlyAFixedLimitIsRefusedForLackOfRoom) {
  DeviceInfo device = engine_.backend().device();
  device.max_orbit_bytes = 50'000;
  const auto backend = open_cpu_backend(device, engine_.pool());
  const Planner planner(*backend, engine_.pool(), true);
  Scene scene = scene_at("0.25", "0", "1e20", 1'000'000);
  const auto plan = [&] {
    return planner.plan(scene, Framing::whole({8, 8}), IterationLimit::of(scene), {});
  };
  EXPECT_THROW(plan(), InputError);
  scene.iterations.reset();
  const Task task = planner.raised(plan(), 1'000'000, {});
  EXPECT_EQ(task.limit, task.reference->built_for.steps);
  EXPECT_LT(task.limit, 1'000'000U);
}

TEST_F(HardPlaces, TheUndecidedShareTellsATooLowLimitFromAHighEnoughOne) {
  const auto undecided_at = [&](std::uint64_t limit) {
    return undecided_in(
        render_whole(engine_, scene_at("-0.743643887", "0.131825904", "1e5", limit), {64, 36}));
  };
  EXPECT_EQ(undecided_at(20), 1);
  EXPECT_GT(undecided_at(300), 0.05);
  EXPECT_LT(undecided_at(20'000), 0.002);
}

TEST_F(HardPlaces, NoFormulasHomeViewLacksIterations) {
  constexpr double kLeastThatTheWindowTells = 0.001;
  std::vector<Fractal> fractals;
  for (const NamedFormula& named : named_formulas()) fractals.push_back({.formula = named.lines});
  for (const TypedFormula& classic : classics()) fractals.push_back({.formula = classic});
  for (const Fractal& fractal : fractals) {
    for (const Size size : {Size{320, 180}, Size{200, 200}}) {
      EXPECT_LT(undecided_in(render_whole(engine_, {home_view(fractal), fractal}, size)),
                kLeastThatTheWindowTells)
          << (fractal.formula.typed() ? fractal.formula.typed()->name() : fractal.formula.lines()->text())
          << " at " << size.width;
    }
  }
}

TEST_F(HardPlaces, AFoldedFormulaStillTellsOfALackOfIterations) {
  constexpr double kWarnedShare = 0.005;
  const Fractal ship{.formula = lines_from("burning-ship")};
  EXPECT_GT(undecided_in(render_whole(engine_, {home_view(ship), ship, 30}, {320, 180})), kWarnedShare);
  // Four more doublings of the automatic limit draw another 2.6% of this view.
  Scene needle = automatic(scene_at("-1.5", "-0.01", "100", 1));
  needle.fractal = ship;
  EXPECT_GT(undecided_in(render_whole(engine_, needle, {320, 180})), 0.02);
}

TEST_F(HardPlaces, AStretchTooGreatForFloatsIsWarnedOf) {
  Scene scene = scene_at("0", "1", "1e20", 3000);
  scene.view.transform = glm::dmat2(1e6, 1e6, -1e-6, 1e-6);
  Engine in_floats({.backend = BackendKind::Cpu, .doubles = false});
  EXPECT_NE(render_whole(in_floats, scene, {16, 9}).task.warning.find("stretch"), std::string::npos);
  const Picture picture = render_whole(engine_, scene, {16, 9});
  EXPECT_EQ(picture.task.warning, "");
  EXPECT_TRUE(verdict_on(scene, picture, 50).is_clean());
}

}  // namespace
}  // namespace mandelscope
