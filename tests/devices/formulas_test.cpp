#include <random>

#include "deep/find/formula_minibrot.hpp"
#include "deep/find/unskew.hpp"
#include "devices/exact.hpp"
#include "render/verify/verify.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

constexpr Size kFormulaView{44, 28};

graph::Lines random_formula(unsigned seed) {
  using Kind = graph::Operation::Kind;
  std::mt19937 random(seed);
  std::vector<graph::FormulaLine> lines(1 + random() % 3);
  for (graph::FormulaLine& line : lines) {
    for (const graph::Operation& power : graph::power_of(2 + static_cast<int>(random() % 4))) {
      if (random() % 3 == 0)
        line.push_back({std::array{Kind::AbsX, Kind::AbsY, Kind::NegX, Kind::NegY}[random() % 4]});
      line.push_back(power);
    }
    if (random() % 3 == 0) line.push_back({Kind::Rotate, static_cast<float>(random() % 41) - 20});
    if (random() % 3 == 0) line.push_back({Kind::AbsX});
  }
  return graph::Lines(lines);
}

double stretch_of(const glm::dmat2& transform) {
  const double sum = glm::dot(transform[0], transform[0]) + glm::dot(transform[1], transform[1]);
  return sum / 2 / std::abs(glm::determinant(transform));
}

class EveryFormula : public testing::TestWithParam<EngineOptions> {
 protected:
  testing::AssertionResult draws_right(const Scene& scene) {
    return is_right(scene, render_whole(engine_, scene, kFormulaView))
           << " under " << scene.fractal.formula.lines()->text();
  }

  Engine engine_{GetParam()};
};

TEST_P(EveryFormula, SeededRandomFormulasAreRightFromShallowToDeep) {
  for (unsigned seed = 1; seed <= 6; ++seed)
    EXPECT_TRUE(
        draws_right(random_place(seed, std::array{2, 24, 60, 150}[seed % 4], {}, random_formula(seed))))
        << "seed " << seed;
}

TEST_P(EveryFormula, TheHighestPowersAndTheLongestCyclesAreRight) {
  std::vector<graph::FormulaLine> lines(16, graph::power_of(2));
  lines[3] = graph::power_of(16);
  lines[9].push_back({graph::Operation::Kind::AbsY});
  for (const graph::Lines& formula :
       {graph::Lines({graph::power_of(graph::Lines::kMaxDegree)}), graph::Lines(lines)}) {
    for (const int octaves : {2, 56})
      EXPECT_TRUE(draws_right(random_place(5, octaves, {}, formula))) << octaves;
  }
}

TEST_P(EveryFormula, JuliaSetsAreRightAlsoAroundZero) {
  const graph::Lines formula = graph::Lines::parse("absx absy sqr add | store sqr mul add");
  const Scene place = random_place(3, 30, {}, formula);
  EXPECT_TRUE(draws_right(random_place(4, 60, place.view.centre, formula)));
  EXPECT_TRUE(draws_right({{{}, Decimal::parse("1e4")}, {place.view.centre, formula}, place.iterations}));
}

TEST_P(EveryFormula, TheShipsNeedleIsRightWhereOnePartIsFarSmallerThanTheOther) {
  Scene scene = scene_at("-2", "-1e-60", "1e60", 1000);
  scene.fractal.formula = lines_from("burning-ship");
  EXPECT_TRUE(draws_right(scene));
}

TEST_P(EveryFormula, AFoundMinibrotIsRightAndKnownToBeInside) {
  // Not every view of a folded formula has one.
  struct Place {
    const char *name, *re, *im;
    glm::dmat2 transform;
  };
  for (const auto& [name, re, im, transform] :
       {Place{"burning-ship",
              "-1.76703468119044060",
              "-0.04854193600157382",
              {0.9987, -0.0046, -0.009, 1.0014}},
        {"cubic", "-0.53501133041741911", "-0.42074573301776445", {1, 0, 0, 1}},
        {"sqr add | absy store sqr mul add",
         "0.58576158847283718",
         "-0.73096114617986823",
         {0.8259, -0.3298, -0.5905, 1.4466}}}) {
    Scene scene = scene_at(re, im, "1.54e12", 0);
    scene.fractal.formula = lines_from(name);
    const auto found =
        find_minibrot(scene.fractal, scene.view.centre, transform, -scene.view.zoom.log2_abs(), 100'000, {});
    ASSERT_TRUE(found) << name;
    scene.view = {found->nucleus, found->zoom, found->transform};
    scene.iterations = 100 * found->period;
    const Picture picture = render_whole(engine_, scene, kFormulaView);
    EXPECT_TRUE(is_right(scene, picture, 30)) << name;
    // It is framed as the whole set is.
    const auto inside = std::ranges::count(picture.samples, false, &Sample::escaped);
    EXPECT_TRUE(inside > 20 && inside < 300) << name << ": " << inside;
    EXPECT_GT(std::ranges::count(picture.samples, SampleKind::Interior, &Sample::kind), inside / 8) << name;
  }
}

TEST_P(EveryFormula, ARaisedLimitGoesOnFromTheRightLine) {
  for (const int octaves : {2, 60}) {
    const Scene scene =
        random_place(7, octaves, {}, graph::Lines::parse("sqr add | absx sqr add | sqr sqr add"));
    Task task = engine_.planner().plan(scene, Framing::whole(kFormulaView), {7}, {});
    const auto grid = engine_.backend().make_grid(kFormulaView);
    grid->begin(task);
    for (const std::uint64_t limit : {std::uint64_t{7}, std::uint64_t{50}, scene.iterations.value()}) {
      grid->raise_limit(task = engine_.planner().raised(task, limit, {}));
      for (grid->enqueue(Region::whole(kFormulaView), 1); !grid->advance(0.05);) {
      }
    }
    const std::span<const Sample> samples = grid->samples();
    EXPECT_TRUE(is_right(scene, {kFormulaView, {samples.begin(), samples.end()}, task}));
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryFormula,
                         testing::Values(EngineOptions{.backend = BackendKind::Cpu},
                                         EngineOptions{.backend = BackendKind::Cpu, .doubles = false},
                                         EngineOptions{.backend = BackendKind::Gl},
                                         EngineOptions{.backend = BackendKind::OpenCl, .doubles = false}),
                         name_of_engine);

TEST(Unskew, UndoesAStretchAndKeepsAMirror) {
  const Scene scene = random_place(2, 60, {}, lines_from("burning-ship"));
  View skewed = scene.view;
  skewed.transform = scene.view.transform * glm::dmat2(3, 0, 1, -1.0 / 3);
  const glm::dmat2 mended = unskewed_transform(scene.fractal, skewed, scene.iterations.value(), {});
  EXPECT_NEAR(stretch_of(glm::inverse(scene.view.transform) * mended), 1, 1e-6);
  EXPECT_NEAR(glm::determinant(mended), -1, 1e-6);
}

TEST(Unskew, TheJacobianThenMapsCirclesToCircles) {
  const glm::dmat2 jacobian(2, 7, -1, 5);
  EXPECT_NEAR(stretch_of(jacobian * unskewed_transform(rotation_matrix(30), jacobian)), 1, 1e-12);
}

TEST(FormulaMinibrot, TheShipsLargestIsTheMandelbrotSetsOwn) {
  const DecimalComplex near{Decimal::parse("-1.756"), Decimal::parse("-0.001")};
  const auto ship =
      find_minibrot({.formula = lines_from("burning-ship")}, near, glm::dmat2(1.0), -7, 100, {});
  ASSERT_TRUE(ship);
  EXPECT_EQ(ship->period, 3);
  EXPECT_NEAR(ship->nucleus.re.to_double(), -1.7548776662466927, 1e-12);
}

TEST(Verify, KnowsOtherFormulas) {
  Engine engine({.backend = BackendKind::Cpu});
  Scene scene = random_place(3, 60, {}, graph::Lines::parse("absx absy sqr add | store sqr mul add"));
  const Picture picture = render_whole(engine, scene, kFormulaView);
  const auto verdict = [&] {
    return verify(scene, picture.task.framing, picture.task.limit, picture.samples, 30, engine.pool(), {});
  };
  EXPECT_EQ(verdict().dense, 0);
  EXPECT_EQ(verdict().agreed, 30);
  scene.view = panned(scene.view, kFormulaView, {2, 2});
  EXPECT_LT(verdict().agreed, 15);
}

TEST(AutomaticLimit, DoesNotChaseTheShipsWanderingOrbits) {
  Engine engine({.backend = BackendKind::Cpu});
  const Fractal ship{.formula = lines_from("burning-ship")};
  EXPECT_LE(render_whole(engine, {home_view(ship), ship}, {320, 180}).task.limit, 16384);
}

// A third of this view is chaos that never escapes, and all the rest has escaped after a thousand steps.
TEST(FoldedShore, DoesNotRaiseTheAutomaticLimit) {
  Scene scene = scene_at("-0.725917621558382852069273", "-0.876872730618132442695934", "1.38e18", 60000);
  scene.fractal.formula = lines_from("perpendicular-ship");
  Engine engine({.backend = BackendKind::Cpu});
  const auto lasting = [](const Picture& picture) {
    return std::ranges::count(values_of(picture.samples), HUGE_VAL);
  };
  const auto never_escaping = lasting(render_whole(engine, scene, {32, 18}));
  scene.iterations.reset();
  const Picture automatic = render_whole(engine, scene, {32, 18});
  EXPECT_GT(never_escaping, 100);
  EXPECT_LE(automatic.task.limit, 4096U);
  EXPECT_EQ(lasting(automatic), never_escaping);
}

}  // namespace
}  // namespace mandelscope
