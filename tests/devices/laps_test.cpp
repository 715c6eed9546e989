#include "deep/reference/reference.hpp"
#include "deep/skips/skip_tallies.hpp"
#include "devices/exact_channels.hpp"
#include "lap_places.hpp"

namespace mandelscope {
namespace {

constexpr Size kLapView{24, 16};

Scene scene_beside(const Minibrot& minibrot, const WideComplex& own, double log2_own_zoom, int laps) {
  return {.view = {point_of(minibrot, own), Decimal::from_log2(minibrot.zoom.log2_abs() + log2_own_zoom)},
          .iterations = laps * minibrot.period};
}

// At the pixels that are at least that far from the set. Gives their number.
int expect_same_channels(const Picture& picture, const Picture& plain, double least_distance) {
  int compared = 0;
  for (std::size_t i = 0; i < plain.samples.size(); ++i) {
    const double distance = std::hypot(plain.at(Channel::Distance, i), plain.at(Channel::Distance, i, 1));
    if (!plain.samples[i].escaped() || distance < least_distance) continue;
    ++compared;
    for (const Channel channel :
         {Channel::Distance, Channel::Stripe, Channel::Triangle, Channel::Trap, Channel::Atom}) {
      if (!plain.task.channels.set.has(channel)) continue;
      EXPECT_NEAR(picture.at(channel, i), plain.at(channel, i),
                  channel == Channel::Distance ? 0.02 * distance : 0.01)
          << name_of(channel) << " of " << i;
    }
  }
  return compared;
}

class EveryLap : public testing::TestWithParam<EngineOptions> {
 protected:
  // With a reference that takes every lap that pays at all, built for the first scene. The limit rises once
  // from the middle of a lap.
  Picture with_laps(const Scene& deepest, const Scene& scene, std::size_t max_bytes = 1 << 27) {
    const auto plan = [&](const Scene& each) {
      return engine_.planner().plan(each, Framing::whole(kLapView), IterationLimit::of(each), {});
    };
    const auto reference = std::make_shared<Reference>(build_reference(
        *plan(deepest).need, {.max_bytes = max_bytes, .least_lap_seconds = 0}, engine_.pool(), {}));
    EXPECT_GT(reference->table.longest_lap(), 0U);
    Task task = plan(scene);
    task.reference = reference;
    task.origin = {};
    if (task.skip_tallies)
      task.skip_tallies = std::make_shared<SkipTallies>(tally_skips(*reference, task.channels, {}));
    const auto grid = engine_.backend().make_grid(kLapView);
    const auto finish = [&] {
      for (grid->enqueue(Region::whole(kLapView), 1); !grid->advance(0.01);) {
      }
    };
    const std::uint64_t limit = std::exchange(task.limit, reference->centre_steps / 2 + 7);
    grid->begin(task);
    finish();
    task.limit = limit;
    grid->raise_limit(task);
    finish();
    const std::span<const Sample> samples = grid->samples();
    const std::span<const float> planes = grid->channel_planes().values;
    return {kLapView, {samples.begin(), samples.end()}, task, {planes.begin(), planes.end()}};
  }

  // Against single steps in doubles, to 1/50 pixel, where a pixel is not right beside the set. Each lap of a
  // minibrot counts as many steps, so its values are too steep for is_right. Gives how many of those pixels
  // took more steps than that.
  int expect_as_without_laps(const Scene& scene, const Picture& picture, double steps = 0) {
    constexpr double kShift = 0.002;  // pixels
    const auto draw = [&](glm::dvec2 shift) {
      const auto grid = plodding_.backend().make_grid(kLapView);
      plodding_.render(scene, {kLapView, Region::whole(kLapView), shift}, *grid, {});
      return values_of(grid->samples());
    };
    Scene with_distance = scene;
    with_distance.extra_channels = {Channel::Distance};
    const Picture plain = render_whole(plodding_, with_distance, kLapView);
    const std::vector<double> exact = values_of(plain.samples);
    const std::vector<double> across = draw({kShift, 0});
    const std::vector<double> down = draw({0, kShift});
    int compared = 0;
    for (std::size_t i = 0; i < exact.size(); ++i) {
      const double change = std::hypot(across[i] - exact[i], down[i] - exact[i]);
      // A shift that reaches the set changes a value out of all proportion.
      const double distance = std::hypot(plain.at(Channel::Distance, i), plain.at(Channel::Distance, i, 1));
      if (!plain.samples[i].escaped() || distance < kShift) continue;
      compared += static_cast<int>(exact[i] > steps);
      EXPECT_NEAR(picture.samples[i].escape_value(), exact[i], 0.02 + 10 * change)
          << i << " at " << scene.view.zoom.text();
    }
    return compared;
  }

  Engine engine_{GetParam()};
  Engine plodding_{{.backend = BackendKind::Cpu, .shortcuts = false}};
};

// A spiral of the whole set's valley of seahorses, with detail at any zoom.
const WideComplex kSpiral(-0.77568376800905379, 0.13646736829469013);

TEST_P(EveryLap, IsRightInTheViewOfItsOrbitAndInWiderOnes) {
  for (unsigned seed = 0; seed < 2; ++seed) {
    const Minibrot minibrot = seed == 0 ? seeded_minibrot(0, -100) : nested_minibrot(0, 1);
    const Scene deepest = scene_beside(minibrot, kSpiral, 16, 400);
    for (const double log2_zoom : {16.0, 5.0, -8.0}) {
      const Scene scene = scene_beside(minibrot, kSpiral, log2_zoom, 400);
      EXPECT_GE(expect_as_without_laps(scene, with_laps(deepest, scene)), 20);
    }
  }
}

TEST_P(EveryLap, IsRightAmongWaypoints) {
  const Scene scene = scene_beside(seeded_minibrot(0, -1000), kSpiral, 8, 400);
  const Picture picture = with_laps(scene, scene, 60'000);
  EXPECT_TRUE(picture.task.reference->table.has_tail());
  EXPECT_GE(expect_as_without_laps(scene, picture), 20);
}

TEST_P(EveryLap, IsRightInAJuliaSet) {
  const Minibrot minibrot = seeded_minibrot(0, -100);
  const Scene scene{.view = {{}, Decimal::from_log2(minibrot.zoom.log2_abs() / 2 + 4)},
                    .fractal = {point_of(minibrot, {-0.75, 0.03})},
                    .iterations = 500 * minibrot.period};
  EXPECT_GE(expect_as_without_laps(scene, with_laps(scene, scene)), 20);
}

TEST_P(EveryLap, CarriesEveryChannel) {
  const Minibrot minibrot = seeded_minibrot(0, -100);
  Scene scene = scene_beside(minibrot, {0, 1}, 30, 400);
  scene.extra_channels = {Channel::Count,    Channel::Distance, Channel::Stripe,
                          Channel::Triangle, Channel::Trap,     Channel::Angle,
                          Channel::Atom,     Channel::Period,   Channel::Multiplier};
  scene.look.channels.trap = {.centre = {0.1, -0.2}, .degrees = 30, .fade = 0};
  const Picture picture = with_laps(scene, scene);
  const Picture plain = render_whole(plodding_, scene, kLapView);
  EXPECT_GE(expect_same_channels(picture, plain, 0.1), 20);
  scene.view = scene_beside(minibrot, {-0.12, 0.7}, 12, 0).view;
  EXPECT_TRUE(has_right_cycles(scene, with_laps(scene, scene), 4));
}

// In a minibrot's neck, most pixels go through the gate a second time, out of step with the reference.
TEST_P(EveryLap, SkipsAroundACycleAsSingleStepsWould) {
  const Minibrot minibrot = seeded_minibrot(1, -30);
  Scene scene = scene_beside(minibrot, {-0.75, 0.004}, 17, 8000);
  scene.extra_channels = {Channel::Distance};
  const Picture picture = with_laps(scene, scene);
  ASSERT_NE(picture.task.cycle(), nullptr);
  EXPECT_GE(expect_as_without_laps(scene, picture, 1.5 * static_cast<double>(picture.task.reference->steps)),
            10);
  EXPECT_GE(expect_same_channels(picture, render_whole(plodding_, scene, kLapView), 0.01), 20);
}

TEST_P(EveryLap, KnowsTheInteriorAtTheEdgeOfAMinibrot) {
  const std::complex<double> half = std::polar(0.5, 2.4);
  const std::complex<double> edge = half - half * half;
  const Scene scene = scene_beside(seeded_minibrot(0, -60), {edge.real(), edge.imag()}, 30, 2000);
  const Picture picture = with_laps(scene, scene);
  const auto interior = std::ranges::count(picture.samples, SampleKind::Interior, &Sample::kind);
  EXPECT_NEAR(static_cast<double>(interior) / static_cast<double>(picture.samples.size()), 0.5, 0.03);
}

// These are attracted so near to the cycle that they never rebase again.
TEST_P(EveryLap, KnowsTheInteriorAtACuspAndInItsJuliaSet) {
  const Minibrot minibrot = seeded_minibrot(0, -60);
  const Scene cusp = scene_beside(minibrot, {0.2499, 0}, 17, 50'000);
  const Scene julia{.view = {{}, Decimal::from_log2(minibrot.zoom.log2_abs() / 2)},
                    .fractal = {point_of(minibrot, {0.2499, 0})},
                    .iterations = cusp.iterations};
  for (const Scene& scene : {cusp, julia}) {
    const Picture picture = with_laps(scene, scene);
    ASSERT_NE(picture.task.cycle(), nullptr);
    EXPECT_GT(std::ranges::count(picture.samples, SampleKind::Interior, &Sample::kind), 30);
    EXPECT_LT(std::ranges::count(picture.samples, SampleKind::Stopped, &Sample::kind), 8)
        << scene.view.zoom.text();
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryLap, usual_engines(), name_of_engine);

}  // namespace
}  // namespace mandelscope
