#include <gtest/gtest.h>

#include "base/error.hpp"
#include "formula/catalogue/fractal.hpp"
#include "modules.hpp"
#include "plain_step.hpp"

namespace mandelscope {
namespace {

TEST(Formula, SpellingsOfOneFormulaAreEqual) {
  for (const char* text : {"sqr add", "SQR", "store mul add", "mul add|sqr add", "store sqr rot{0} add",
                           "Mandelbrot", "power-2"})
    EXPECT_TRUE(lines_from(text).is_quadratic()) << text;
  EXPECT_EQ(lines_from("sqr mul add"), lines_from("cubic"));
  EXPECT_EQ(lines_from("Burning Ship").text(), "absx absy sqr add");
  const graph::Lines hybrid = graph::Lines::parse("sqr rot{-1.1} add | absx store sqr mul add");
  EXPECT_EQ(graph::Lines::parse(hybrid.text()), hybrid);
}

TEST(Formula, PowersHaveTheirDegreeAndValue) {
  for (int degree = 2; degree <= graph::Lines::kMaxDegree; ++degree) {
    const graph::Lines formula({graph::power_of(degree)});
    EXPECT_EQ(formula.max_degree(), degree);
    EXPECT_NEAR(plain_step(formula.lines()[0], std::polar(1.0, 0.1)).imag(), std::sin(0.1 * degree), 1e-12);
  }
}

TEST(Formula, RotationsAreRoundedToFloats) {
  EXPECT_EQ(double{graph::rotor_of(1).sine}, 0x1.1df0b2p-6);
  EXPECT_EQ(double{graph::rotor_of(90).cosine}, -0x1.777a5cp-25);
}

TEST(Formula, RefusesWhatItCannotDrawByName) {
  std::string many = "absx sqr add";
  for (int line = 0; line < graph::Lines::kMaxLines; ++line) many += " | sqr add";
  for (const std::string& text : std::vector<std::string>{
           "", "newtonian", "absx add", "sqr add sqr add", "sqr sin add", "sqr rot{x} add",
           "sqr rot{1e99} add", "sqr add |", "sqr sqr sqr sqr sqr sqr sqr add", "power-2.5", many}) {
    try {
      lines_from(text);
      ADD_FAILURE() << text;
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find("formula"), std::string::npos) << text;
    }
  }
}

}  // namespace
}  // namespace mandelscope
