#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "devices/exact.hpp"
#include "formula/catalogue/classics.hpp"
#include "formula/catalogue/formula_spelling.hpp"
#include "formula/catalogue/situation.hpp"
#include "formula/syntax/orbit.hpp"
#include "plain_step.hpp"
#include "render/verify/exact_pixel.hpp"

namespace mandelscope {
namespace {

constexpr Size kTypedView{22, 14};

Scene typed_scene(const std::string& text, std::uint64_t limit, Precision precision = Precision::Double) {
  Scene scene = scene_at("0.0371", "0.0213", "1.1", limit);
  scene.fractal.formula = formula_from(text);
  scene.precision = precision;
  return scene;
}

class FormulaMaker {
 public:
  explicit FormulaMaker(unsigned seed) : random_(seed) {}

  // One draw to a statement, since the order of a call's arguments is the compiler's to choose.
  std::string formula() {
    std::string text =
        ";@ p1 = 0.7, -0.4\n;@ p2 = 3\n;@ fn1 = cosh\nz = pixel, v = 0.3 + 0.2*pixel, w = pixel*(0.5, 0.4) + "
        "0.1*";
    text += expression(1) + " :\n";
    text += "t = z, z = z*z + pixel + 0.2*" + expression(3);
    text += "\nif (" + condition() + ")\n";
    text += "w = 0.5*" + expression(2);
    text += "\nelseif (" + condition() + ")\n";
    return text + "v = w, w = t\nelse\nz = z - 0.1*v\nendif\n" +
           any({"|z| <= 16", "cabs(z) < 5 && |z - t| > 0.001", "abs(real(z)) < 3 || |z| < 20"});
  }

 private:
  std::string any(std::initializer_list<const char*> choices) {
    return choices.begin()[random_() % choices.size()];
  }

  std::string condition() {
    std::string text = "z + " + expression(1);
    text += any({" < ", " <= ", " > ", " >= "}) + "0.4321";
    return text + any({"", " && |w| < 1", " || whitesq == 0", " && rand != 2"});
  }

  std::string expression(int depth) {
    if (depth == 0) return any({"z", "z", "w", "v", "pixel", "(z*p1)", "(z + rand)", "(w - lastsqr/9)"});
    const unsigned kind = random_() % 6;
    const std::string first = expression(depth - 1);
    const auto names = syntax::function_names();
    if (kind < 2) return fmt::format("(pixel/3 + {}({}))", names[random_() % names.size()], first);
    if (kind == 2) return "(" + first + any({"^2", "^p2", "^-1", "^1.5", "^p1", "*|z|", "*fn1(z)"}) + ")";
    const std::string operation = any({" + ", " - ", "*", "/", "*-"});
    return "(" + first + operation + expression(depth - 1) + ")";
  }

  std::mt19937 random_;
};

class EveryTypedKernel : public testing::TestWithParam<EngineOptions> {
 protected:
  // Against the walk of the tree, on at least a third of the pixels.
  testing::AssertionResult agrees(const Scene& scene, const Picture& picture) {
    std::size_t compared = 0;
    for (int y = 0; y < picture.size.height; ++y) {
      for (int x = 0; x < picture.size.width; ++x) {
        const ExactPixel exact =
            ExactPicture(scene, picture.size).at({x + 0.5, y + 0.5}, picture.task.limit, false, {});
        if (!exact.is_well_conditioned) continue;
        ++compared;
        const double value = picture.samples[y * picture.size.width + x].escape_value();
        if (value == exact.value || std::abs(value - exact.value) <= exact.leeway + 1e-3) continue;
        return testing::AssertionFailure()
               << value << " for " << exact.value << " at " << x << "," << y << " of\n"
               << scene.fractal.formula.typed()->text();
      }
    }
    if (compared >= picture.samples.size() / 3) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "only " << compared << " pixels of\n"
                                       << scene.fractal.formula.typed()->text();
  }

  testing::AssertionResult agrees(const Scene& scene) {
    return agrees(scene, render_whole(engine_, scene, kTypedView));
  }

  Engine engine_{GetParam()};
};

TEST_P(EveryTypedKernel, SeededRandomFormulasAgreeWithAScalarEvaluation) {
  // A device compiles each, so each back end takes a few of its own.
  const unsigned first = 100 * static_cast<unsigned>(GetParam().backend);
  for (unsigned seed = first; seed < first + (GetParam().backend == BackendKind::Cpu ? 40 : 8); ++seed) {
    const Precision precision = seed % 2 == 0 ? Precision::Double : Precision::Float;
    EXPECT_TRUE(agrees(typed_scene(FormulaMaker(seed).formula(), 6, precision))) << "\nseed " << seed;
  }
}

// Each row has a function, and the escape value shows its late digits.
TEST_P(EveryTypedKernel, EveryFunctionHasTheDigitsOfItsType) {
  const auto names = syntax::function_names();
  std::string text = "a = pixel*(1, 0.3)\n";
  for (std::size_t row = 0; row < names.size(); ++row)
    text += fmt::format("if (imag(scrnpix) == {}), w = {}(a), endif\n", row, names[row]);
  text += ": z = w, 0 > 1 : t = p1*(real(z) + 0.6*imag(z))/(1 + cabs(z)), 5 + t - floor(t)";
  const Size size{24, static_cast<int>(names.size())};
  for (const auto& [precision, scale] : {std::pair(Precision::Float, 1e3), {Precision::Double, 1e11}}) {
    Scene scene = typed_scene(fmt::format(";@ p1 = {}\n{}", scale, text), 5, precision);
    scene.view.transform = {4, 0, 0, 0.25};
    const Picture picture = render_whole(engine_, scene, size);
    for (int index = 0; index < std::ssize(picture.samples); ++index) {
      const int row = index / size.width;
      const double exact =
          ExactPicture(scene, size).at({index % size.width + 0.5, row + 0.5}, 5, false, {}).value;
      ASSERT_LT(std::abs(std::remainder(picture.samples[index].escape_value() - exact, 1)), 0.02)
          << names[row] << " in " << name_of(precision) << " at " << index % size.width;
    }
  }
}

TEST_P(EveryTypedKernel, TheClassicsAndAJuliaSetAreRight) {
  for (const TypedFormula& classic : classics()) {
    Scene scene = typed_scene(classic.text(), 40, Precision::Auto);
    if (classic.name() == "Lambda") scene.fractal.julia = {Decimal::parse("2.9"), Decimal::parse("0.4")};
    // Its maps stretch every orbit, so that rounding decides the long ones near the middle.
    if (classic.name() == "Barnsley") scene.view = scene_at("0.0371", "0.0213", "0.3", 40).view;
    EXPECT_TRUE(agrees(scene));
  }
}

TEST_P(EveryTypedKernel, ALongOrbitKeepsItsVariablesBetweenLaunches) {
  const Scene scene =
      typed_scene("n = 0, m = 1 : n = n + m, m = 3 - m, n < 150000 + 1000*floor(pixel)", 200'000);
  EXPECT_TRUE(agrees(scene, render_whole(engine_, scene, {3, 1})));
}

TEST_P(EveryTypedKernel, OnlyAnOrbitThatRepeatsExactlyIsInterior) {
  const auto kinds = [&](const char* text, SampleKind kind) {
    return std::ranges::count(render_whole(engine_, typed_scene(text, 3000), {4, 4}).samples, kind,
                              &Sample::kind);
  };
  EXPECT_EQ(kinds("z = pixel : z = -z, |z| < 100", SampleKind::Interior), 16);
  EXPECT_EQ(kinds("z = pixel : z = -z, n = n + 1, n < 2000", SampleKind::Escaped), 16);
  EXPECT_EQ(kinds("z = pixel : z = z + 1e-9, |z| < 100", SampleKind::Stopped), 16);
}

TEST_P(EveryTypedKernel, TheValueIsSmoothWhereOrbitsEscapeOrConverge) {
  for (const auto& [text, re] :
       {std::pair("z = 0 : z = z^2.5 + pixel, |z| <= 1e4", "2.9"), {"newton", "3.2"}}) {
    Scene scene = typed_scene(text, 100);
    scene.view = {{Decimal::parse(re), {}}, Decimal::parse("200")};
    const std::vector<double> values = values_of(render_whole(engine_, scene, {200, 1}).samples);
    EXPECT_GT(std::abs(values.back() - values.front()), 1) << text;
    for (std::size_t x = 1; x < values.size(); ++x)
      ASSERT_LT(std::abs(values[x] - values[x - 1]), 0.2) << text;
  }
}

// The built-in formula's channels have their own test against exact arithmetic.
TEST_P(EveryTypedKernel, ChannelsAreThoseOfTheSameOrbitBuiltIn) {
  Scene built_in = scene_at("-0.5371", "0.0213", "1.3", 400);
  built_in.precision = Precision::Double;
  built_in.extra_channels = {Channel::Distance, Channel::Stripe, Channel::Triangle, Channel::Trap,
                             Channel::Angle,    Channel::Atom,   Channel::Period};
  Scene typed = built_in;
  // The counter keeps it from being drawn as lines.
  typed.fractal.formula = formula_from(fmt::format("z = 0 : z = z*z + pixel, n = n + 1, |z| <= {} && n > 0",
                                                   built_in.fractal.formula.lines()->escape_norm(0)));
  const auto grids =
      std::array{engine_.backend().make_grid(kTypedView), engine_.backend().make_grid(kTypedView)};
  engine_.render(built_in, Framing::whole(kTypedView), *grids[0], {});
  ASSERT_TRUE(engine_.render(typed, Framing::whole(kTypedView), *grids[1], {}).task.program);
  const ChannelPlanes wanted = grids[0]->channel_planes();
  const ChannelPlanes found = grids[1]->channel_planes();
  ASSERT_EQ(found.set, wanted.set);
  const std::size_t samples = kTypedView.area();
  for (std::size_t first = 0; first < wanted.values.size(); first += samples) {
    std::size_t wrong = 0;
    for (std::size_t at = first; at < first + samples; ++at)
      wrong +=
          !(std::abs(found.values[at] - wanted.values[at]) <= 0.003 + 0.01 * std::abs(wanted.values[at]));
    EXPECT_LE(wrong, samples / 50) << "plane " << first / samples;
  }
}

TEST_P(EveryTypedKernel, NewtonsAngleTellsTheRoot) {
  Scene scene = typed_scene("newton", 100);
  scene.extra_channels = {Channel::Angle};
  const auto grid = engine_.backend().make_grid(kTypedView);
  engine_.render(scene, Framing::whole(kTypedView), *grid, {});
  std::array<int, 3> of_root{};
  const auto angles = grid->channel_planes().plane(Channel::Angle);
  for (const float turns : angles) {
    ASSERT_LT(std::abs(std::remainder(3 * turns, 1)), 0.01);
    ++of_root.at(std::lround(3 * turns) % 3);
  }
  EXPECT_GT(std::ranges::min(of_root), 60);
}

INSTANTIATE_TEST_SUITE_P(Typed, EveryTypedKernel,
                         testing::Values(EngineOptions{.backend = BackendKind::Cpu},
                                         EngineOptions{.backend = BackendKind::Gl},
                                         EngineOptions{.backend = BackendKind::OpenCl}),
                         [](const auto& each) { return std::string(name_of(each.param.backend)); });

TEST(TypedFormulas, ZoomWithoutLimitUnlessTheyReadTheScreen) {
  Engine engine({.backend = BackendKind::Cpu});
  const Scene ship = random_place(2, 100, {}, lines_from("burning-ship"));
  Scene typed = ship;
  typed.fractal.formula = formula_from("z = 0 : z = sqr(abs(z)) + pixel, |z| <= 4");
  const Picture picture = render_whole(engine, typed, {44, 28});
  EXPECT_TRUE(is_right(ship, picture));
  EXPECT_EQ(picture.task.warning, "");
  typed.fractal.formula = formula_from("lambda");
  const Task task = render_whole(engine, typed, {8, 8}).task;
  EXPECT_TRUE(is_perturbed(task.method));
  EXPECT_EQ(task.warning, "");
  typed.fractal.formula = formula_from("z = 0 : z = z*z + pixel + whitesq, |z| <= 4");
  EXPECT_NE(render_whole(engine, typed, {8, 8}).task.warning.find("too deep"), std::string::npos);
}

TEST(TypedFormulas, AHybridsSpellingHasItsOrbits) {
  const graph::Lines hybrid = lines_from("absx negy sqr rot{20} add | sqr mul add | absy negx sqr add");
  const Fractal typed{.formula = formula_from(typed_spelling(hybrid))};
  const std::complex c(-0.4, 0.3);
  syntax::Orbit orbit(typed.formula.typed()->tree(), situation_of(typed),
                      {WideComplex(c.real(), c.imag()), 64});
  std::complex<double> z;
  for (int step = 0; step < 7; ++step) {
    z = plain_step(hybrid.line_of_step(step), z) + c;
    orbit.pass();
    EXPECT_LT(std::abs(orbit.z() - z), 1e-12) << step;
  }
}

}  // namespace
}  // namespace mandelscope
