#include "formula/syntax/parser.hpp"

#include <gtest/gtest.h>

#include <numbers>
#include <string>

#include "formula/syntax/entries.hpp"
#include "formula/syntax/orbit.hpp"

namespace mandelscope::syntax {
namespace {

using Value = std::complex<double>;

constexpr long kBits = 64;

Value z_after(const std::string& text, int passes = 1, const Situation& situation = {}) {
  const Tree tree = parse(text);
  Orbit orbit(tree, situation, {WideComplex(0.5, 0.25), kBits}, {3, 4});
  for (int pass = 0; pass < passes; ++pass) orbit.pass();
  return orbit.z();
}

int count_of(const std::string& text) {
  const Tree tree = parse(text);
  Orbit orbit(tree, {}, {WideComplex(1.0, 0.0), kBits});
  while (orbit.pass() && orbit.passes() < 100) continue;
  return static_cast<int>(orbit.passes());
}

std::string refusal_of(const std::string& text) {
  try {
    parse(text);
  } catch (const SyntaxError& error) {
    return std::to_string(error.line()) + ":" + std::to_string(error.column()) + " " +
           std::string(error.cause());
  }
  return "accepted";
}

std::string repeated(const std::string& part, int times) {
  std::string text;
  for (int time = 0; time < times; ++time) text += part;
  return text;
}

TEST(Language, ExpressionsMeanWhatTheyDoToFractint) {
  using std::numbers::pi;
  const std::vector<std::pair<const char*, Value>> cases{{"1 + 2*3 - 4/8", 6.5},
                                                         {"-2^2", 4},
                                                         {"-pixel^2", {0.1875, 0.25}},
                                                         {"2^3^2", 64},
                                                         {"2^-1", 0.5},
                                                         {"8/4/2", 1},
                                                         {"(1, -2)*(3, 4)", {11, -2}},
                                                         {"|(3, 4)|", 25},
                                                         {"cabs((3, 4))", 5},
                                                         {"|1 + (|2|)|", 25},
                                                         {"abs((-3, -4))", {3, 4}},
                                                         {"flip((4, 5))", {5, 4}},
                                                         {"conj((4, 5))", {4, -5}},
                                                         {"imag((4, 5))", 5},
                                                         {"(1, 9) < (2, 0)", 1},
                                                         {"(1, 9) == 1", 1},
                                                         {"1 || 1 && 0", 0},
                                                         {"(0, 1) || 0", 0},
                                                         {"1 + 1 != 2", 0},
                                                         {"round((2.5, -2.5))", {3, -2}},
                                                         {"trunc((2.7, -2.7))", {2, -2}},
                                                         {"ceil((2.1, -2.7))", {3, -2}},
                                                         {"log(0)", 0},
                                                         {"0^0", 0},
                                                         {"log(-1)", {0, pi}},
                                                         {"sqrt(-4)", {0, 2}},
                                                         {"cosxx((1, 1)) - conj(cos((1, 1)))", 0},
                                                         {"0*sqr((3, 4)) + lastsqr", 25},
                                                         {"w = v = 3", 3},
                                                         {"1.5E+1 + .5", 15.5},
                                                         {"log(e)", 1},
                                                         {"scrnpix + whitesq", {4, 4}},
                                                         {"ismand", 1},
                                                         {"fn2(3) + FN1(0)", 9},
                                                         {"never_assigned", 0}};
  for (const auto& [expression, expected] : cases)
    EXPECT_LT(std::abs(z_after(std::string("z = ") + expression + ", 1 < 2") - expected), 1e-14)
        << expression;
}

TEST(Language, LayoutDoesNotMatter) {
  for (const char* text :
       {"z=1:z=z*z+pixel,|z|<=4", "Z = 1 :\r\n\tZ = Z*Z + Pixel ; a: {remark\r\n |Z| <= 4\r\n",
        "z=1,,:,z=z*z+pi\\\n   xel,|z|<=4", "frm:Name(XAXIS) { ; remark\n z=1: z=z*z+pixel\n|z|<=4 }"})
    EXPECT_EQ(z_after(text), Value(1.5, 0.25)) << text;
}

TEST(Language, BranchesNestAndChain) {
  const std::string text =
      "n = 0 : n = n + 1\nif (n == 1)\nz = 10\nelseif (n < 4)\nif (n == 2), z = 20, else, z = 30, endif\n"
      "else\nz = 40\nendif\n1 < 2";
  for (int pass = 1; pass <= 4; ++pass) EXPECT_EQ(z_after(text, pass), Value(10 * pass));
}

TEST(Language, TheCountIsThePassInWhichTheTestFails) {
  EXPECT_EQ(count_of("z = 0 : z = z*z + pixel, |z| <= 4"), 3);
  EXPECT_EQ(count_of("z = 0 : z = z*z + pixel, |z| < 4"), 2);
  EXPECT_EQ(count_of("z = z*z + pixel"), 5);  // 677 is past the usual radius
  EXPECT_EQ(count_of("Countdown { n = 7 : n = n - 1 }"), 7);
  EXPECT_EQ(count_of("z = 1/(pixel - 1), |z| <= 4"), 1);
}

TEST(Language, AJuliaConstantIsThePixelOrElseP1) {
  EXPECT_EQ(z_after("z = 0 : z = 2*z + pixel", 1, {.julia = DecimalComplex::from(7)}), Value(8, 0.5));
  EXPECT_EQ(z_after("z = p1 + ismand : z = z + pixel", 1, {.julia = DecimalComplex::from(7)}),
            Value(7.5, 0.25));
}

TEST(Language, AnErrorHasItsLineColumnAndCause) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"", "1:1 expected a loop"},
      {"z = 0 :\nz = z* + \n1", "2:9 expected a number"},
      {"z = 0 :\n  z = sine(z)", "2:7 there is no function 'sine'"},
      {"z = sin + 1", "1:5 'sin' is a function"},
      {"z = (z + 1", "1:11 expected an operator or ')'"},
      {"z = z + 1)", "1:10 this ')' has no '('"},
      {"z + 1 = 2", "1:7 only a variable"},
      {"z = 1\nif (z)\nz = 2", "2:1 this 'if' has no 'endif'"},
      {"z = 1\nendif", "2:1 this 'endif' has no 'if'"},
      {"z = 1e999", "1:5 this number is outside"},
      {"z = 1.2.3", "1:5 this is not a number"},
      {"z = z\xc2\xb2", "1:6 expected an operator"},
      {"z = 1 : z = 2 : 3 : 4", "1:19 a formula has at most three parts"},
      {"A {\nz = 1", "1:3 this '{' has no '}'"},
      {"A { z = 1 } z", "1:13 this is outside"},
      {"z^2 + pixel", "1:1 the loop must assign"}};
  for (const auto& [text, start] : cases)
    EXPECT_TRUE(refusal_of(text).starts_with(start)) << refusal_of(text);
}

TEST(Language, EachLimitIsStatedWhenItIsPassed) {
  const auto passes = [](const std::string& text, std::size_t limit) {
    return refusal_of(text).find(" " + std::to_string(limit) + " ") != std::string::npos;
  };
  EXPECT_TRUE(passes("z = 1" + std::string(kMaxTextBytes, ' '), kMaxTextBytes));
  EXPECT_TRUE(passes("z = 1" + repeated("+z", kMaxTerms / 2), kMaxTerms));
  EXPECT_TRUE(passes(repeated("z = sin(z)\n", kMaxCalls + 1), kMaxCalls));
  for (const char* opening : {"(", "-", "z=", "if (z)\n", "sqr(", "|"})
    EXPECT_TRUE(passes(repeated(opening, 1000), kMaxNesting)) << opening;
  EXPECT_TRUE(passes("if (z)\n" + repeated("elseif (z)\n", 1000), kMaxNesting));
  EXPECT_EQ(refusal_of(repeated("z = sin(z)\n", kMaxCalls)), "accepted");
  EXPECT_EQ(refusal_of("z = " + repeated("(", kMaxNesting - 1) + "z" + repeated(")", kMaxNesting - 1)),
            "accepted");
}

TEST(Language, AFileHasEntriesAmongOtherText) {
  const std::vector<Entry> entries =
      entries_of("; no { entry\nwords\nfrm:A(XAXIS) { ; }\nz=1 }\nB {z=2\nC{z=3}");
  ASSERT_EQ(entries.size(), 3U);
  EXPECT_EQ(entries[0].name, "A");
  EXPECT_FALSE(entries[1].is_closed);
  EXPECT_EQ(entries[2].text, "C{z=3}");
}

}  // namespace
}  // namespace mandelscope::syntax
