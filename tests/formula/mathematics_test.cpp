#include <gtest/gtest.h>

#include "formula/catalogue/classics.hpp"
#include "formula/catalogue/formula_spelling.hpp"
#include "formula/catalogue/situation.hpp"
#include "formula/syntax/orbit.hpp"
#include "formula/syntax/syntax_error.hpp"
#include "modules.hpp"

namespace mandelscope {
namespace {

TypedFormula as_typed(const std::string& text) {
  return *formula_from(text).typed();
}

syntax::Orbit orbit_at_a_point(const TypedFormula& formula, long bits = 64) {
  return {formula.tree(), situation_of({.formula = formula}), {WideComplex(0.25, 0.5), bits}};
}

void expect_same_steps(const std::string& text, const std::string& fractint) {
  const TypedFormula given = as_typed(text);
  const TypedFormula literal(fractint);
  syntax::Orbit first = orbit_at_a_point(given);
  syntax::Orbit second = orbit_at_a_point(literal);
  for (int pass = 0; pass < 3; ++pass) {
    first.pass();
    second.pass();
    EXPECT_LE(std::abs(first.z() - second.z()), 1e-12 * std::abs(second.z())) << text;
  }
}

std::string refusal_of_mathematics(const std::string& text) {
  try {
    return TypedFormula(text, Notation::Mathematics).translation();
  } catch (const syntax::SyntaxError& error) {
    return error.what();
  }
}

TEST(Mathematics, IsToldFromFractintsNotation) {
  for (const char* text : {"z^3+c", "z²+c", "c sin z", "z_{n+1} = z_n^2 + c", "z + e^{z} ; see: pixel"})
    EXPECT_EQ(as_typed(text).notation(), Notation::Mathematics) << text;
  for (const char* text : {"z = z^2 + Pixel", "z = 1 : z = z^2", "Name { z = z^2, |z| < 4 }"})
    EXPECT_EQ(as_typed(text).notation(), Notation::Extended) << text;
}

TEST(Mathematics, MeansWhatABookDoes) {
  expect_same_steps("-z^2 + c", "z = 0 : z = pixel - z*z");
  expect_same_steps("z^2^3 + 0.3i", "z = pixel : z = z^8 + (0,0.3)");
  expect_same_steps("Z ↦ z⁻² - |z|/2z + |z|^2", "z = pixel : z = 1/(z*z) - cabs(z)*z/2 + |z|");
  expect_same_steps("(|re z| + i|im z|)^2 - c", "z = 0 : z = abs(z)^2 - pixel");
  expect_same_steps("f(z) = sin 2z cos² z + e^{iz}", "z = pixel : z = sin(2*z)*cos(z)^2 + exp((0,1)*z)");
  expect_same_steps("z_n = z_{n-1}^2 + c - a z_{n-2}", "z = 0 : w = z*z + pixel - y/2, y = z, z = w");
  expect_same_steps(";@ k = 4\nz^k + c\nz_0 = 2c", "z = 2*pixel : z = z^4 + pixel");
  expect_same_steps("newton(z^4 + z - 1)", "z = pixel : z = z - (z^4 + z - 1)/(4*z^3 + 1)");
  expect_same_steps("halley(z^3 - 1)", "z = pixel : z = z*(z^3 + 2)/(2*z^3 + 1)");
  expect_same_steps("nova(z^3 - 1)", "z = 1 : z = z - (z^3 - 1)/(3*z*z) + pixel");
}

TEST(Mathematics, DerivativesAgreeWithDifferences) {
  for (const std::string f :
       {"tan(Z)", "cot(Z)", "sinh(Z)", "cosh(Z)", "tanh(Z)", "coth(Z)", "asin(Z)", "acos(Z)", "atan(Z)",
        "asinh(Z)", "acosh(Z)", "atanh(Z)", "ln(Z)", "sqrt(Z)", "sec(Z)", "Z^Z", "2^Z", "Z/(Z + 1)"}) {
    const auto at = [&](const std::string& z) {
      std::string text;
      for (const char letter : f) text += letter == 'Z' ? z : std::string(1, letter);
      return "(" + text + ")";
    };
    const TypedFormula symbolic = as_typed("newton" + at("z"));
    const TypedFormula numeric =
        as_typed("z - 1e-15 " + at("z") + "/(" + at("(z + 1e-15)") + " - " + at("z") + ")");
    syntax::Orbit first = orbit_at_a_point(symbolic, 200);
    syntax::Orbit second = orbit_at_a_point(numeric, 200);
    first.pass();
    second.pass();
    EXPECT_LT(std::abs(first.z() - second.z()), 1e-12) << f;
  }
}

TEST(Mathematics, StartsAtACriticalPoint) {
  for (const auto& [text, start] :
       std::initializer_list<std::pair<const char*, const char*>>{{"z^n + c", "0"},
                                                                  {"c cos z", "0"},
                                                                  {"z^2 + i", "pixel"},
                                                                  {"c z (1 - z)", "1/2"},
                                                                  {"c sin z", "pi/2"},
                                                                  {"c z e^z", "-1"},
                                                                  {"z^2 + a z + c", "-p1/2"},
                                                                  {"z^3 - 3z + c", "1"},
                                                                  {"(|re z| + i|im z| - 1)^2 + c", "1"},
                                                                  {"conj(z)^2 + a conj(z) + c", "-p1/2"},
                                                                  {"c conj(z) (1 - conj z)", "1/2"},
                                                                  {"z^2 + conj(z)/4 + c", "-1/8"},
                                                                  {"(|re z| + i|im z|)^2 + z/8 + c", "-1/16"},
                                                                  {"z^2 + |z| + c", "0"},

                                                                  {"z^2 + 1e-30 z + c", "-1e-30/2"}}) {
    const TypedFormula found = as_typed(text);
    const TypedFormula wanted(text, Notation::Mathematics, {start, ""});
    EXPECT_EQ(orbit_at_a_point(found).z(), orbit_at_a_point(wanted).z()) << text;
    EXPECT_EQ(found.warning(), "") << text;
  }
  EXPECT_NE(as_typed("c e^z").warning().find("no critical point"), std::string::npos);
}

TEST(Mathematics, AStartIsExactAtAnyDepth) {
  for (const auto& [text, slope] : std::initializer_list<std::pair<const char*, const char*>>{
           {"z^5 + z^2 + z + c", "5*z^4 + 2*z + 1"},
           {"z^3 + c/z^3", "z^6 - pixel"},
           {"z^5 + c z^2 + z", "5*z^4 + 2*pixel*z + 1"},
           {"z^2 + c sin z", "2*z + pixel*cos(z)"},
           {"z^3 + c z^2 + z", "3*z^2 + 2*pixel*z + 1"}}) {
    const TypedFormula check("z = " + as_typed(text).choices().start + " : z = (" + slope + ")*10^1000");
    syntax::Orbit orbit = orbit_at_a_point(check, 4000);
    orbit.pass();
    EXPECT_LT(std::abs(orbit.z()), 1e-100) << text;
  }
}

TEST(Mathematics, TellsEscapeFromConvergence) {
  for (const auto& [text, escapes, converges] : std::initializer_list<std::tuple<const char*, bool, bool>>{
           {"z^2 + c", true, false},
           {"c sin z", true, false},
           {"z^2 + c/z^2", true, false},
           {"nova(z^3 - 1)", false, true},
           {"z - (z^3 - 2)/(3z^2)", false, true},
           {"((z^2 + c - 1)/(2z + c - 2))^2", true, true}}) {
    const std::string test = as_typed(text).choices().test;
    EXPECT_EQ(test.find("|z| <=") != std::string::npos, escapes) << text;
    EXPECT_EQ(test.find("before") != std::string::npos, converges) << text;
  }
  EXPECT_EQ(as_typed("z^2 + c, |z| < 2").choices().test, "cabs(z) < 2");
}

TEST(Mathematics, GivenChoicesStandUnlessTheTextHasItsOwn) {
  const Choices given{"0.5", "|z| <= 9"};
  EXPECT_EQ(TypedFormula("z^2 + c", Notation::Mathematics, given).choices(), given);
  EXPECT_NE(TypedFormula("z^2 + c", Notation::Mathematics, given), as_typed("z^2 + c"));
  EXPECT_EQ(TypedFormula("z^2 + c, z_0 = 1", Notation::Mathematics, given).choices().start, "1");
}

TEST(Mathematics, TheHomeViewFramesTheSet) {
  const View moved = as_typed("z^2 + c - 5").home().value();
  EXPECT_NEAR(moved.centre.re.to_double(), 4.25, 0.2);
  EXPECT_NEAR(moved.zoom.to_double(), 1.3, 0.3);
  EXPECT_NEAR(as_typed("z^2 + c/10").home().value().zoom.to_double(), 0.13, 0.03);
  EXPECT_FALSE(as_typed("newton(z^3 - 1)").home());
}

TEST(Mathematics, TheChoicesAndTheHomeViewFollowTheParameters) {
  TypedFormula formula = as_typed("a z^2 + c");
  const std::string usual_test = formula.choices().test;
  const double usual_zoom = formula.home().value().zoom.to_double();
  formula.arguments.parameters[0] = DecimalComplex::from(4);
  EXPECT_NEAR(formula.home().value().zoom.to_double() / usual_zoom, 8, 2);
  formula.arguments.parameters[0] = DecimalComplex::from(1e-4);
  formula.choose_anew();
  EXPECT_NE(formula.choices().test, usual_test);
  EXPECT_EQ(formula.arguments.parameters[0].rounded(), 1e-4);
  EXPECT_EQ(formula.default_arguments().parameters[0].rounded(), 0.5);
}

TEST(Mathematics, LettersAreParameters) {
  const TypedFormula formula = as_typed("λ z^n + p1 + c");
  EXPECT_EQ(formula.caption(1), "λ");
  EXPECT_EQ(formula.caption(2), "n");
  EXPECT_EQ(formula.arguments.parameters[2].rounded(), 3.0);
  EXPECT_TRUE(formula.uses_parameter(0));
}

TEST(Mathematics, NamedFormulasAreRecognisedInTheirPlainestSpelling) {
  EXPECT_EQ(plainest_spelling({}), "z^2 + c");
  for (const NamedFormula& named : named_formulas()) {
    const std::optional<Fractal> drawn = as_lines({.formula = formula_from(plainest_spelling(named.lines))});
    EXPECT_EQ(drawn ? drawn->formula.lines()->text() : "none", named.lines.text())
        << plainest_spelling(named.lines);
  }
}

TEST(Mathematics, ErrorsPointIntoTheUsersText) {
  std::string long_sum = "z";
  for (int count = 0; count < 3000; ++count) long_sum += "+z";
  for (const auto& [text, words] : std::initializer_list<std::pair<std::string, const char*>>{
           {"; é\nz² + ", "line 2, column 5"},
           {"z² + sine(z)", "column 6 of the formula: there is no function 'sine'"},
           {"z^2 + 0,5", "decimal point"},
           {"z2 + c", "column 2"},
           {"c + 1", "must read z"},
           {"z = z", "and change it"},
           {"", "found the end"},
           {"newton(|z|)", "complex derivative"},
           {"z + a + b + d + f + g + h", "more than 5 parameters"},
           {"z_{n+1} = z_{n-2}", "two values"},
           {std::string(100, '(') + "z", "nested more than 64"},
           {long_sum, "more than 4000"},
           {"halley(halley(halley(halley(z^3 - 1))))", "more than 4000"}})
    EXPECT_NE(refusal_of_mathematics(text).find(words), std::string::npos) << refusal_of_mathematics(text);
}

TEST(ExtendedNotation, GivesMeaningToWhatFractintRefuses) {
  expect_same_steps("z = pixel : z = 2z^2 + 0.5i*(z + 1)(re(z) - im(z)) + pow(i, 3)",
                    "z = pixel : z = 2*z^2 + (0,0.5)*(z + 1)*(real(z) - imag(z)) - (0,1)");
  expect_same_steps("i = 2, z = pixel : z = i*z", "z = pixel : z = 2*z");
  EXPECT_THROW(TypedFormula("z = pixel : z = 2z"), syntax::SyntaxError);
  EXPECT_NE(TypedFormula("z = pixel : z = i*z").warning(), "");
}

TEST(ExtendedNotation, WarnsOfLikelySlips) {
  for (const auto& [text, words] : std::initializer_list<std::pair<const char*, const char*>>{
           {"z = -z^2 + pixel", "(-z)^2"},
           {"z = |real(z)| + pixel", "cabs"},
           {"z = z*z + pixel + 0,5, |z| < 4", "decimal"},
           {"z = 0 : z = z*z + 1", "never reads"},
           {"z = pixel : z = z - (z^3 - 2)/(3*z^2)", "Newton"}}) {
    EXPECT_NE(as_typed(text).warning().find(words), std::string::npos) << text;
    EXPECT_EQ(TypedFormula(text).warning(), "") << text;
  }
  for (const char* text :
       {"z = -z^3 + pixel", "z = pixel - z^2, |real(z)| < 4", "z = z*z/2 - pixel", "z = z*z + pixel + (0,5)"})
    EXPECT_EQ(as_typed(text).warning(), "") << text;
  for (const TypedFormula& classic : classics())
    EXPECT_EQ(as_typed(classic.text()).warning(), "") << classic.name();
}

}  // namespace
}  // namespace mandelscope
