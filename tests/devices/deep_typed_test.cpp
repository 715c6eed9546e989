// Seeded typed formulas at seeded deep places, against direct iteration in big numbers.
#include <fmt/format.h>

#include <numeric>
#include <random>
#include <set>

#include "devices/cpu/host_repair.hpp"
#include "devices/exact_typed.hpp"
#include "formula/catalogue/classics.hpp"

namespace mandelscope {
namespace {

enum class Family { Quotient, Function, Power, TwoVariables, Branch, Convergent };
constexpr int kFamilies = 6;

struct TypedPlace {
  Scene scene;
  LoopTest test;
};

class PlaceMaker {
 public:
  explicit PlaceMaker(unsigned seed) : random_(seed) {}

  TypedPlace place(Family family, bool is_julia, int octaves, int least_gap) {
    for (;;) {
      TypedPlace made{scene_at("0", "0", "1", kLimit), {kBailout}};
      if (family == Family::Convergent) made.test = {kTolerance, true};
      made.scene.fractal.formula = formula_from(text_of(family));
      if (is_julia) {
        const double reach = family == Family::Convergent ? 0.2 : 0.9;
        made.scene.fractal.julia = {Decimal::parse(number(reach)), Decimal::parse(number(reach))};
      }
      made.scene.extra_channels = {Channel::Count, Channel::Distance};
      if (descend(made.scene, octaves, least_gap)) return made;
    }
  }

 private:
  static constexpr std::uint64_t kLimit = 400;
  static constexpr double kBailout = 100;
  static constexpr double kTolerance = 1e-6;

  double within(double reach) { return reach * (static_cast<double>(random_() % 2000) - 999.5) / 1000; }
  std::string number(double reach) { return fmt::format("{:.4f}", within(reach)); }
  std::string any(std::initializer_list<const char*> choices) {
    return choices.begin()[random_() % choices.size()];
  }

  std::string loop_of(Family family) {
    switch (family) {
      case Family::Quotient:
        return any({"z = (z^3 + k)/(z + 2) + pixel", "z = z*z + k/(z*z + 3) + pixel",
                    "z = (z^4 + pixel)/(1 + k*z*z) + pixel"});
      case Family::Function:
        return "z = z*z + k*" +
               any({"sin", "cos", "exp", "sinh", "cosh", "tanh", "atan", "asinh", "sqrt", "log", "conj",
                    "cabs"}) +
               "(z/2 + 0.7) + pixel";
      case Family::Power:
        return "z = z^" + any({"2.5", "3.25", "(2, 0.1)", "7", "(2 + k/4)"}) + " + k*z + pixel";
      case Family::TwoVariables:
        return any({"t = z, z = z*z + k*w + pixel, w = t", "w = k*w + z/4, z = z*z + w/2 + pixel",
                    "t = z, z = z*z + k*z*w + pixel, w = t"});
      case Family::Branch:
        return "if (" + any({"real(z) > 0.1", "|z| < 0.6", "imag(z) < real(z*k) + 0.1"}) +
               "), z = z*z + pixel, else, z = z*z + k*z + pixel, endif";
      case Family::Convergent:
        return any({"w = z, z = z - (z^3 - 1)/(3*z*z) + pixel",
                    "w = z, z = z - (z^4 + k*z - 1)/(4*z^3 + k) + pixel"});
    }
    return {};
  }

  // One draw to a statement, since the order of a call's arguments is the compiler's to choose.
  std::string text_of(Family family) {
    const std::string re = number(0.4);
    const std::string im = number(0.4);
    const std::string loop = loop_of(family);
    if (family == Family::Convergent)
      return fmt::format("z = 1, k = ({}, {}) : {}, |z - w| > {}", re, im, loop, kTolerance);
    return fmt::format("z = 0, k = ({}, {}) : {}, |z| <= {}", re, im, loop, kBailout);
  }

  // Halves a segment whose ends differ in count, keeping the half in which they differ more. False once they
  // differ by less than `least_gap`. A gap of 1 is the edge of a band, and a wider one a filament or a cut.
  bool descend(Scene& scene, int octaves, int least_gap) {
    const long bits = 128 + 2 * octaves;
    const auto point = [&] {
      const double re = within(1.5);
      return BigComplex(WideComplex(re, within(1.5)), bits);
    };
    const auto count_at = [&](const BigComplex& at) {
      const std::uint64_t count = exact_count(scene, at);
      return static_cast<double>(count == 0 ? kLimit : count);
    };
    std::array ends{point(), point()};
    std::array counts{count_at(ends[0]), count_at(ends[1])};
    const BigFloat half(0.5, bits);
    for (int depth = 0; depth < octaves; ++depth) {
      const BigComplex middle((ends[0].re + ends[1].re) * half, (ends[0].im + ends[1].im) * half);
      const double count = count_at(middle);
      const int dropped = std::abs(counts[0] - count) < std::abs(counts[1] - count) ? 0 : 1;
      ends[dropped] = middle;
      counts[dropped] = count;
      if (std::abs(counts[0] - counts[1]) < least_gap) return false;
    }
    scene.view.centre = ends[0].to_decimal(-octaves - 16);
    scene.view.zoom = Decimal::from_log2(octaves);
    return true;
  }

  std::mt19937 random_;
};

struct Round {
  bool is_julia;
  int octaves;
  int least_gap;
};

// Each has a formula of each family. The first is beyond floats, and the others beyond doubles.
constexpr std::array<Round, 5> kRounds{
    {{false, 30, 3}, {true, 56, 3}, {false, 56, 3}, {true, 90, 1}, {false, 90, 1}}};

class DeepTypedFormulas : public testing::TestWithParam<int> {};

TEST_P(DeepTypedFormulas, HaveTheCountsValuesAndDistancesOfDirectIteration) {
  constexpr Size kDeepView{16, 12};
  constexpr int kPixels = 16;
  const int seed = GetParam();
  const int round = seed / kFamilies;
  const auto [is_julia, octaves, least_gap] = kRounds.at(round);
  const auto [scene, test] =
      PlaceMaker(seed).place(static_cast<Family>(seed % kFamilies), is_julia, octaves, least_gap);
  std::vector<EngineOptions> engines{{.backend = BackendKind::Cpu},
                                     {.backend = BackendKind::Cpu, .doubles = false}};
  // A device compiles each formula, so it takes only a few.
  if (seed % 7 == 0)
    engines.push_back({.backend = seed % 2 == 0 ? BackendKind::Gl : BackendKind::OpenCl, .doubles = false});
  for (const EngineOptions& options : engines) {
    Engine engine(options);
    EXPECT_TRUE(is_typed_right(scene, test, render_whole(engine, scene, kDeepView), kPixels))
        << " on " << name_of(options.backend);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeded, DeepTypedFormulas, testing::Range(0, int{kRounds.size()} * kFamilies));

// The sum of the variables starts at its critical point, and y shrinks. So the part of a delta that grows is
// only the square of the part that does not.
TEST(TypedTangent, IsMendedByOneFurtherReference) {
  constexpr Size kView{24, 16};
  for (const char* point : {"pixel", "flip(pixel)"}) {
    Scene scene = scene_at("0", "0", "1e30", 1000);
    scene.fractal.formula = formula_from(
        fmt::format("z = 0, y = {} : z = z*z + 2*z*y + y*y - y/3 + (0,1), y = y/3, |z| <= 100", point));
    scene.extra_channels = {Channel::Count, Channel::Distance};
    Engine engine({.backend = BackendKind::Cpu, .doubles = false});
    const Picture picture = render_whole(engine, scene, kView);
    EXPECT_TRUE(is_typed_right(scene, {100}, picture, 16));

    std::vector<std::uint32_t> all(picture.samples.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<FurtherReference> helpful;
    MachineCache machines;
    repair_on_host(picture.task, all, helpful, machines, engine.pool(), {});
    EXPECT_EQ(helpful.size(), 1U) << point;
  }
}

// The centre's multiplier is a power of two, and the deltas cancel to nothing within a skip.
TEST(TypedTangent, IsDoubtedEvenWhereItsNumbersAreExact) {
  Scene scene = scene_at("0", "0", "1e30", 1000);
  scene.fractal.formula = formula_from(
      "a = 2*flip(pixel), b = 0 : z = sqr((a + b)/2) + (0,1), s = (a - b)/3, a = z + s, b = z - s, |z| <= "
      "100");
  scene.extra_channels = {Channel::Count, Channel::Distance};
  Engine engine({.backend = BackendKind::Cpu});
  EXPECT_TRUE(is_typed_right(scene, {100}, render_whole(engine, scene, {12, 8}), 24));
}

// In floats the last step of such an orbit is mostly rounding.
TEST(TypedConvergence, HasTheSmoothValuesOfDoublesInFloats) {
  for (const char* text : {"newton(z^4 + z - 1)", "halley(z^5 - 1)", "newton"}) {
    Scene scene = scene_at("0.8", "0.05", "8", 100);
    scene.fractal.formula = formula_from(text);
    Engine engine({.backend = BackendKind::Cpu});
    const std::vector<double> exact = values_of(render_whole(engine, scene, {48, 32}).samples);
    scene.precision = Precision::Float;
    const std::vector<double> rounded = values_of(render_whole(engine, scene, {48, 32}).samples);
    for (std::size_t index = 0; index < exact.size(); ++index)
      ASSERT_NEAR(rounded[index], exact[index], 0.01) << text;
  }
}

}  // namespace
}  // namespace mandelscope
