// Orbits that pass the range of floats or of doubles, and come back.
#include <fmt/format.h>

#include "devices/exact_typed.hpp"
#include "formula/catalogue/classics.hpp"
#include "render/verify/verify.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

constexpr Size kOverflowView{120, 80};

// From within 0.4 of zero the first step lands so far out that z^12 is no float.
Scene twelfth_roots(const std::string& zoom) {
  TypedFormula newton = *formula_from("newton").typed();
  newton.arguments.parameters[0] = {Decimal::parse("12"), {}};
  Scene scene = scene_at("0.0625", "0.03125", zoom, 1000);
  scene.fractal.formula = newton;
  scene.extra_channels = {Channel::Count};
  return scene;
}

bool is_in_overflow_disc(const Scene& scene, int index) {
  const int row = index / kOverflowView.width;
  const DecimalComplex point =
      point_at(scene.view, kOverflowView, {index % kOverflowView.width + 0.5, row + 0.5});
  return std::hypot(point.re.to_double(), point.im.to_double()) < 0.4;
}

class Overflow : public testing::TestWithParam<EngineOptions> {
 protected:
  Engine engine_{GetParam()};
};

TEST_P(Overflow, LeavesNoFalseDiscInNewtonsMethod) {
  const Scene scene = twelfth_roots("4");
  const Picture picture = render_whole(engine_, scene, kOverflowView);
  // The way back from beyond 1600 shrinks z by a twelfth at each step.
  constexpr double kFewestSteps = 80;
  int too_soon = 0;
  for (int index = 0; index < std::ssize(picture.samples); ++index)
    too_soon += is_in_overflow_disc(scene, index) && picture.samples[index].escape_value() < kFewestSteps;
  EXPECT_EQ(too_soon, 0);
  EXPECT_TRUE(is_typed_right(scene, {1e-8, true}, picture, 40));
}

TEST_P(Overflow, OfBothSidesOfAQuotientCancels) {
  Scene scene = scene_at("2", "1", "0.2", 20);
  scene.fractal.formula = formula_from("z = pixel : z = z^500/pixel^502 + pixel, |z| <= 10000");
  scene.extra_channels = {Channel::Count};
  EXPECT_TRUE(is_typed_right(scene, {10000}, render_whole(engine_, scene, kOverflowView), 150));
}

// Whether --verify agrees with the picture of a typed formula.
testing::AssertionResult verifies(Engine& engine, const std::string& formula,
                                  Scene scene = scene_at("0.0625", "0.03125", "1", 100)) {
  scene.fractal.formula = formula_from(formula);
  const Picture picture = render_whole(engine, scene, {32, 18});
  const Verdict verdict =
      verify(scene, picture.task.framing, picture.task.limit, picture.samples, 60, engine.pool(), {});
  return testing::AssertionResult(verdict.is_clean()) << verdict.agreed << " of " << verdict.checked;
}

TEST_P(Overflow, EndsAnOrbitThatOnlyConvergenceWouldEnd) {
  EXPECT_TRUE(verifies(engine_, "z = pixel, w = 0 : w = z, z = z*z + pixel, |z - w| > 1e-4"));
}

TEST_P(Overflow, AndUnderflowSpareAFormulaWithExtremeFactors) {
  EXPECT_TRUE(verifies(engine_, "z = pixel*1e-25 : z = z*z*1e25 + pixel*1e-25, cabs(z)*1e25 < 2"));
}

// The pixels differ only along the direction that contracts, so all that grows is lost in a float's rounding.
TEST(TypedFormulas, AreRightWhereASkipCancels) {
  Engine engine({.backend = BackendKind::Gl, .doubles = false});
  EXPECT_TRUE(verifies(engine,
                       "z = pixel + pixel*pixel, w = pixel : z = 3*z - 2.5*w + z*z/64, w = w/2, |z| < 4",
                       scene_at("0", "0", "1e30", 300)));
}

TEST(Verify, KnowsTheLimitAndTheLargestValue) {
  Engine engine({.backend = BackendKind::Cpu});
  EXPECT_TRUE(verifies(engine, "z = 0 : z = z*z + pixel*maxit/100, |z| < 4"));
  EXPECT_TRUE(verifies(engine, "z = 0 : z = z*z + pixel, |z| < 4 : 1e30"));
}

// Many files start at a power of a negative product, whose zero imaginary part chooses the side of the cut.
TEST(TypedFormulas, GiveZerosTheSignsOfWholeComplexProducts) {
  Engine engine({.backend = BackendKind::Cpu});
  for (const auto& [number, side] : {std::pair{"1/p1*(1/p1)*p1", 1},
                                     {"p1*p1*p1", 1},
                                     {"p1/3", 1},
                                     {"-p1*p1", 1},
                                     {"-(p1*p1)", 1},
                                     {"3/p1", -1}}) {
    TypedFormula typed(fmt::format("z = pixel : z = z, 0 : 10 + imag(log({}))", number));
    typed.arguments.parameters[0] = {Decimal::parse("-2"), {}};
    Scene scene = scene_at("0", "0", "1", 5);
    scene.fractal.formula = typed;
    const Picture picture = render_whole(engine, scene, {2, 2});
    EXPECT_NEAR(picture.samples[0].escape_value(), 10 + side * std::numbers::pi, 1e-4) << number;
    EXPECT_TRUE(verify(scene, picture.task.framing, 5, picture.samples, 4, engine.pool(), {}).is_clean())
        << number;
  }
}

TEST(TypedFormulas, GiveRealVariablesTheSidesOfCutsThatVerifyDoes) {
  Engine engine({.backend = BackendKind::Cpu});
  for (const char* number : {"x/y", "x/(-y)", "(-x)/y", "(-x)/(-y)", "-(x/y)", "x*(-y)", "1/(x*y)"}) {
    EXPECT_TRUE(verifies(
        engine, fmt::format("z = pixel : x = real(z), y = imag(z), z = z*z + 0.2*sqrt({}) + pixel, |z| < 100",
                            number)))
        << number;
  }
}

TEST(TypedFormulas, TakeTheUpperSideOfTheCutForAcoshOfANegativeVariable) {
  for (const BackendKind backend : {BackendKind::Cpu, BackendKind::Gl}) {
    Engine engine({.backend = backend});
    Scene scene = scene_at("0", "0", "4", 5);
    scene.fractal.formula = TypedFormula("z = pixel : z = acosh(real(z) - 4), 0 : 10 + imag(z)");
    EXPECT_NEAR(render_whole(engine, scene, {2, 2}).samples[0].escape_value(), 10 + std::numbers::pi, 1e-4);
  }
}

// Fractint divides 1 + x by a real 1 - x, so the side follows from the signs of x and of its imaginary zero.
TEST(TypedFormulas, TakeFractintsSideOfTheCutForAtanAndAtanh) {
  for (const BackendKind backend : {BackendKind::Cpu, BackendKind::Gl}) {
    Engine engine({.backend = backend, .doubles = backend == BackendKind::Cpu});
    for (const auto& [part, side] : {std::pair{"imag(atanh(real(pixel) + 4))", -1},
                                     {"imag(atanh(real(pixel) - 4))", 1},
                                     {"imag(atanh(-(real(pixel) + 4)))", -1},
                                     {"imag(atanh(-(real(pixel) - 4)))", 1},
                                     {"imag(atanh(p1))", -1},
                                     {"imag(atanh(-p1))", -1},
                                     {"imag(atanh(w))", -1},
                                     {"real(atan(flip(real(pixel) + 4)))", 1},
                                     {"real(atan(flip(real(pixel) - 4)))", -1},
                                     {"real(atan(flip(w)))", 1}}) {
      // The variable w is real only in the one pass that is made.
      TypedFormula typed(fmt::format("w = p1 : z = {}, w = w + pixel, 0 : 10 + z", part));
      typed.arguments.parameters[0] = {Decimal::parse("2"), {}};
      Scene scene = scene_at("0", "0", "4", 5);
      scene.fractal.formula = typed;
      const Picture picture = render_whole(engine, scene, {2, 2});
      EXPECT_NEAR(picture.samples[0].escape_value(), 10 + side * std::numbers::pi / 2, 1e-4) << part;
      EXPECT_TRUE(verify(scene, picture.task.framing, 5, picture.samples, 4, engine.pool(), {}).is_clean())
          << part;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Overflow,
                         testing::Values(EngineOptions{.backend = BackendKind::Cpu},
                                         EngineOptions{.backend = BackendKind::Cpu, .doubles = false},
                                         EngineOptions{.backend = BackendKind::Gl},
                                         EngineOptions{.backend = BackendKind::Gl, .doubles = false},
                                         EngineOptions{.backend = BackendKind::OpenCl},
                                         EngineOptions{.backend = BackendKind::OpenCl, .doubles = false}),
                         name_of_engine);

TEST(Verify, CatchesAFalseDiscAndCountsWhatItCannotJudge) {
  Engine engine({.backend = BackendKind::Cpu});
  const Scene scene = twelfth_roots("1");
  Picture picture = render_whole(engine, scene, kOverflowView);
  const auto verdict = [&] {
    return verify(scene, picture.task.framing, picture.task.limit, picture.samples, 500, engine.pool(), {});
  };
  const Verdict of_right = verdict();
  EXPECT_TRUE(of_right.is_clean()) << of_right.agreed << " of " << of_right.checked;
  EXPECT_GT(of_right.unjudged, 0);
  // As if the NaN of the second pass had counted as converged.
  for (int index = 0; index < std::ssize(picture.samples); ++index) {
    if (is_in_overflow_disc(scene, index)) picture.samples[index] = Sample::with_excess(2, 0);
  }
  const Verdict of_planted = verdict();
  EXPECT_FALSE(of_planted.is_clean()) << of_planted.unjudged << " were not judged";
}

}  // namespace
}  // namespace mandelscope
