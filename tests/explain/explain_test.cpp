#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <map>
#include <numbers>

#include "explain/number_text.hpp"
#include "explain/overlays.hpp"
#include "explain/periods.hpp"
#include "modules.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

constexpr Size kSheet{1280, 720};

PointOrbit orbit_of(std::complex<double> point, const Fractal& fractal = {}) {
  return trace_orbit({{.fractal = fractal}, kSheet, DecimalComplex::from(point), 100'000}, {});
}

std::vector<Text> texts_in(const std::vector<Mark>& marks) {
  std::vector<Text> texts;
  for (const Mark& mark : marks) {
    if (const Text* text = std::get_if<Text>(&mark)) texts.push_back(*text);
  }
  return texts;
}

TEST(PointOrbit, CountsTheStepsToTheEscapeCircle) {
  EXPECT_EQ(fate_text(orbit_of(1)), "Escapes after 3 steps");  // 0, 1, 2, 5
  EXPECT_EQ(fate_text(orbit_of(3)), "Escapes after 1 step");
  // Above -3/4, the steps times the height tend to pi.
  EXPECT_NEAR(static_cast<double>(orbit_of({-0.75, 0.001}).steps) * 0.001, std::numbers::pi, 0.003);
  const Fractal julia{.julia = DecimalComplex::from(-3)};
  EXPECT_EQ(orbit_of(2.1, julia).escape_radius, 3);
  EXPECT_EQ(orbit_of(2.1, julia).points.at(0), 2.1);
}

// The cardioid's and the period-2 disc's points are known by their multipliers. Near a root of unity an orbit
// spirals in, and looks for long like a longer cycle.
TEST(PointOrbit, FindsTheLeastPeriodAllRoundABulb) {
  for (int part = 0; part < 24; ++part) {
    const std::complex<double> multiplier = std::polar(0.995, 2 * std::numbers::pi * part / 24);
    EXPECT_EQ(orbit_of(multiplier / 2.0 - multiplier * multiplier / 4.0).period, 1U) << part;
    EXPECT_EQ(orbit_of(multiplier / 4.0 - 1.0).period, 2U) << part;
  }
  EXPECT_EQ(fate_text(orbit_of({-0.12, 0.74})), "Settles on a cycle of 3");
  EXPECT_EQ(orbit_of({-0.12, 0.74}).cycle.size(), 3U);
  EXPECT_EQ(orbit_of(-1.9).fate, PointOrbit::Fate::Undecided);
}

TEST(PointOrbit, IsNotFooledByACycleThatRepels) {
  const DecimalComplex beside_the_tip{Decimal::parse("1e-20"), Decimal::parse("1")};
  EXPECT_EQ(trace_orbit({{}, kSheet, beside_the_tip, 1000}, {}).fate, PointOrbit::Fate::Escapes);
}

TEST(PointOrbit, TellsTheInsideOfADeepMinibrotFromItsOutside) {
  const Minibrot minibrot = find_minibrot({{}, Decimal::parse("1")}, -100, 1000, {}).value();
  const Scene scene{.view = minibrot.view()};
  const auto at = [&](glm::dvec2 position) {
    return trace_orbit({scene, kSheet, point_at(scene.view, kSheet, position), 100'000}, {});
  };
  EXPECT_EQ(at(centre_of(kSheet) + 10.0).period, minibrot.period);
  EXPECT_EQ(at({0, 0}).fate, PointOrbit::Fate::Escapes);
}

TEST(PointOrbit, TakesTheLinesOfAHybridInTurn) {
  const PointOrbit orbit = orbit_of({0, 1}, {.formula = lines_from("sqr add | sqr absx add")});
  EXPECT_EQ(orbit.points, (std::vector<std::complex<double>>{0, {0, 1}, {1, 1}, {0, 3}}));
}

TEST(PointOrbit, SaysThatNewtonsMethodComesToRest) {
  const PointOrbit orbit = orbit_of(
      2, {.formula = TypedFormula("z = pixel : w = z, z = z - (z^3 - 1)/(3*z*z), |z - w| > 0.000001")});
  EXPECT_EQ(orbit.fate, PointOrbit::Fate::Converges);
  EXPECT_NEAR(orbit.points.back().real(), 1, 1e-4);
  EXPECT_FALSE(orbit.escape_radius);
}

TEST(Periods, AreThoseOfTheKnownBulbsLargestFirst) {
  const std::vector<Minibrot> found = find_periods({{}, {}, {320, 180}, 12, HUGE_VAL}, {});
  std::map<std::uint64_t, int> counts;
  for (const Minibrot& minibrot : found) ++counts[minibrot.period];
  // There are 1, 1, 3 and 6 components of these periods; the three smallest of period 4 may be missed.
  EXPECT_EQ(counts[1], 1);
  EXPECT_EQ(counts[2], 1);
  EXPECT_EQ(counts[3], 3);
  EXPECT_TRUE(counts[4] >= 3 && counts[4] <= 6);
  EXPECT_EQ(found.at(1).period, 2U);
  EXPECT_NEAR(found[1].nucleus.re.to_double(), -1, 1e-9);
  EXPECT_FALSE(has_periods({.julia = DecimalComplex()}));
}

TEST(Axes, LabelEachLineWithItsValueInAnyRotation) {
  for (const double degrees : {0, 30, 90, 200}) {
    const View view =
        with_rotation({DecimalComplex::from({-0.7436, 0.1318}), Decimal::parse("3000")}, degrees);
    const Sheet sheet{{}, view, kSheet, {{0, 0}, {1280, 720}}, 16};
    const std::vector<Mark> marks = marks_for({.axes = true}, {}, sheet);
    int labels = 0;
    for (std::size_t index = 1; index < marks.size(); ++index) {
      const Text* text = std::get_if<Text>(&marks[index]);
      if (text == nullptr) continue;
      const std::complex<double> point =
          point_at(view, kSheet, std::get<Plate>(marks[index - 1]).box.middle()).rounded();
      const std::string_view minus = "−";
      const double value = text->words.starts_with(minus) ? -std::stod(text->words.substr(minus.size()))
                                                          : std::stod(text->words);
      EXPECT_NEAR(value, text->words.ends_with('i') ? point.imag() : point.real(),
                  1.5 * std::exp2(log2_pixel_size(view, kSheet)));
      ++labels;
    }
    EXPECT_GE(labels, 8) << degrees;
  }
}

TEST(ScaleBar, IsAsLongAsItSaysAtAnyDepth) {
  const View view{{}, Decimal::parse("4e500")};  // 720 pixels are 1e-500
  const std::vector<Mark> marks =
      marks_for({.scale_bar = true}, {}, {{}, view, kSheet, {{0, 0}, {1280, 720}}, 16});
  const Stroke& bar = std::get<Stroke>(
      *std::ranges::find_if(marks, [](const Mark& mark) { return std::holds_alternative<Stroke>(mark); }));
  EXPECT_EQ(texts_in(marks).back().words, "1e-501");
  EXPECT_NEAR(glm::distance(bar.from, bar.to), 72, 1e-6);
  EXPECT_EQ((RoundLength{5, -104}.text(-3)), "−1.5e-103");
}

TEST(ScaleBar, ComparesTheSetWithKnownThings) {
  EXPECT_EQ(magnification_text(std::log2(1e8)), "The whole set would now be wider than the Earth");
  EXPECT_EQ(magnification_text(std::log2(1e14)), "The whole set would now be wider than the solar system");
  EXPECT_EQ(magnification_text(100 * std::log2(10)),
            "The whole set would now be 1e72 times as wide as the visible universe");
}

TEST(OrbitMarks, LieOnThePictureUntilItIsDeepAndThenInACaptionedInset) {
  const PointOrbit orbit = orbit_of({-0.12, 0.74});
  const auto marks_at = [&](const char* zoom) {
    return marks_for({}, {&orbit},
                     {{}, {orbit.point, Decimal::parse(zoom)}, kSheet, {{0, 0}, {1280, 720}}, 16});
  };
  const auto is_map = [](const Mark& mark) { return std::holds_alternative<MapInset>(mark); };
  EXPECT_TRUE(std::ranges::none_of(marks_at("1"), is_map));
  EXPECT_EQ(std::ranges::count(texts_in(marks_at("1")), "2", &Text::words), 1);

  const std::vector<Mark> deep = marks_at("1e6");
  const Box inset = std::get<MapInset>(*std::ranges::find_if(deep, is_map)).box;
  int strokes = 0;
  for (const Mark& mark : deep) {
    const Stroke* stroke = std::get_if<Stroke>(&mark);
    strokes += stroke != nullptr ? 1 : 0;
    EXPECT_TRUE(stroke == nullptr || (inset.holds(stroke->from) && inset.holds(stroke->to)));
  }
  EXPECT_GT(strokes, 100);
}

TEST(PointText, HasTheDigitsThatTellPixelsApart) {
  EXPECT_EQ(point_text(DecimalComplex::from({-0.75, -0.0001}), std::log2(0.004)), "−0.750 + 0.000i");
  EXPECT_EQ(
      point_text({Decimal::parse("-1.23456789012345678901234"), Decimal::parse("5e-19")}, std::log2(2e-20)),
      "−1.234…78901 + 0.000…00050i");
}

}  // namespace
}  // namespace mandelscope
