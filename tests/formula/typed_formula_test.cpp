#include <gtest/gtest.h>

#include "formula/catalogue/classics.hpp"
#include "formula/catalogue/formula_spelling.hpp"
#include "formula/catalogue/situation.hpp"
#include "formula/syntax/syntax_error.hpp"
#include "modules.hpp"

namespace mandelscope {
namespace {

std::string recognised_in(const std::string& text) {
  const std::optional<Fractal> form = as_lines({.formula = formula_from(text)});
  if (!form) return "none";
  const auto& julia = form->julia;
  return form->formula.lines()->text() + (julia ? " at " + julia->re.text() + "," + julia->im.text() : "");
}

TEST(PowerMap, EveryNamedFormulaIsRecognisedInItsSpelling) {
  for (const NamedFormula& named : named_formulas())
    EXPECT_EQ(recognised_in(typed_spelling(named.lines)), named.lines.text()) << named.name;
}

TEST(PowerMap, IsFoundHoweverItIsWritten) {
  for (const char* text :
       {"z = z*z + pixel", "z = c = pixel : z = c + sqr(z), |z| < 100",
        "z = 0 : z = z^2 + pixel, cabs(z) <= 2", ";@ p1 = 2\nz = 0 : z = z^p1 + pixel, 4 >= |z|",
        "z = 0 : z = fn2(z) + pixel + p1, |z| <= 4",
        "z = 0 : x = real(z), y = imag(z), z = x*x - y*y + flip(2*x*y) + pixel, |z| <= 4"})
    EXPECT_EQ(recognised_in(text), "sqr add") << text;
  EXPECT_EQ(recognised_in("z = 0 : z = abs(z)^2 + pixel, |z| <= 4"), "absx absy sqr add");
  EXPECT_EQ(recognised_in("z = 0 : z = z^7 + pixel, |z| <= 4"), lines_from("power-7").text());
  EXPECT_EQ(recognised_in("z = pixel : z = z*z + (-0.75, 0.125), |z| <= 4"), "sqr add at -0.75,0.125");
}

TEST(PowerMap, IsNotFoundInWhatIsOnlyNearlyOne) {
  for (const char* text :
       {"z = 1e-13 : z = z*z + pixel, |z| <= 4", "z = 1e-30*pixel : z = z*z + pixel, |z| <= 4",
        "z = 0 : z = z*z + pixel + 1e-14, |z| <= 4", "z = 0 : z = z*z + pixel, |z| <= 3",
        "z = 0 : z = z*z + pixel, real(z) <= 4", "z = 0 : z = z*z + conj(pixel), |z| <= 4",
        "z = 0 : z = z^2.0000001 + pixel, |z| <= 4", "z = 0 : z = z*z + pixel, |z| <= 4 : passes",
        "z = 0 : z = z*z + pixel, if (|z| < 1e-9), z = 1, endif, |z| <= 4",
        "z = 0 : t = |z|, z = z*z + pixel, t <= 4", "z = 0 : z = z*z + pixel + whitesq, |z| <= 4"})
    EXPECT_EQ(recognised_in(text), "none") << text;
}

TEST(TypedFormula, TakesItsSettingsFromComments) {
  const TypedFormula formula(
      ";@ p2 = 1.5, -2 ; The pull\n;@ fn1 = Cos\n;@ view = 1, 2, 3\n;@ look = ink\nz = fn1(z) + p2*c");
  EXPECT_EQ(formula.arguments.parameters[1].rounded(), std::complex(1.5, -2.0));
  EXPECT_EQ(formula.arguments.functions[0], syntax::Function::Cos);
  EXPECT_EQ(formula.caption(1), "The pull");
  EXPECT_EQ(formula.look(), "ink");
  EXPECT_EQ(home_view({.formula = formula}).zoom.text(), "3");
  EXPECT_TRUE(formula.uses_parameter(1) && !formula.uses_parameter(0));
  EXPECT_NE(formula.warning().find("'c'"), std::string::npos);
  EXPECT_THROW(TypedFormula(";@ p1 = much\nz = p1"), syntax::SyntaxError);
}

TEST(TypedFormula, SettingsMayBeInCapitals) {
  const TypedFormula formula(
      ";@ P1 = 3, 0.2 ; The Power\n;@ FN1 = COSH\n;@ View = 1, 2, 3E1\n;@ LOOK = Ink\nZ = FN1(Z)^P1");
  EXPECT_EQ(formula.arguments.parameters[0].rounded(), std::complex(3.0, 0.2));
  EXPECT_EQ(formula.arguments.functions[0], syntax::Function::Cosh);
  EXPECT_EQ(formula.caption(0), "The Power");
  EXPECT_EQ(formula.home().value().zoom.to_double(), 30);
  EXPECT_EQ(formula.look(), "Ink");
  EXPECT_TRUE(formula.ignored_settings().empty());
}

TEST(TypedFormula, NamesTheSettingsThatItLeavesOut) {
  const TypedFormula formula(";@ veiw = 1, 2, 3\n;@ VIEW = 1, lake\n;@ by Ann\nz = z*z + pixel");
  EXPECT_FALSE(formula.home());
  ASSERT_EQ(formula.ignored_settings().size(), 2U);
  EXPECT_NE(formula.ignored_settings()[0].find("veiw"), std::string::npos);
  EXPECT_NE(formula.ignored_settings()[1].find("lake"), std::string::npos);
}

TEST(Classics, HaveAHomeAndNoSlip) {
  ASSERT_GE(classics().size(), 8U);
  for (const TypedFormula& classic : classics()) {
    EXPECT_TRUE(classic.home()) << classic.name();
    EXPECT_EQ(classic.warning(), "");
    EXPECT_EQ(formula_from(command_name_of(classic)), Formula(classic));
  }
  EXPECT_TRUE(has_julia_sets(TypedFormula("z = 0.5 : z = pixel*z*(1 - z)")));
  EXPECT_FALSE(has_julia_sets(TypedFormula("z = pixel : z = z*z - 1")));
}

}  // namespace
}  // namespace mandelscope
