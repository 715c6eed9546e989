#include "ui/panels/formula_words.hpp"

#include <array>
#include <span>

#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

struct FormulaWord {
  const char* text;
  const char* meaning;
};

// clang-format off
constexpr auto kExamples = std::to_array<FormulaWord>({
    {"z^3 + c", "The cubic Mandelbrot set"},
    {"z^n + c", "Any power, with a slider for n"},
    {"z^2 - 0.8 + 0.156i", "With no c, it is a Julia set"},
    {"c z (1 - z)", "The logistic map"},
    {"c sin z", "The sine family"},
    {"(|re z| + i|im z|)^2 + c", "The Burning Ship"},
    {"z^3 + c/z^3", "A map with a pole, whose sets are carpets"},
    {"z_{n+1} = z_n^2 + c - a z_{n-1}", "Phoenix: each step remembers the one before"},
    {"newton(z^4 + z - 1)", "Newton's method, with a hue for each root"},
    {"halley(z^5 - 1)", "Halley's method"},
    {"nova(z^3 - 1)", "Newton's method, with c added at each step"}});

constexpr auto kSharedWords = std::to_array<FormulaWord>({
    {"sin()", "Sine"}, {"cos()", "Cosine"}, {"tan()", "Tangent"}, {"exp()", "e to that power"}, {"log()", "Natural logarithm"},
    {"sinh()", "Hyperbolic sine"}, {"cosh()", "Hyperbolic cosine"}, {"tanh()", "Hyperbolic tangent"},
    {"sqrt()", "Square root"}, {"sqr()", "Square"},
    {"asin()", "Inverse sine"}, {"acos()", "Inverse cosine"}, {"atan()", "Inverse tangent"},
    {"re()", "Real part"}, {"im()", "Imaginary part"},
    {"asinh()", "Inverse hyperbolic sine"}, {"acosh()", "Inverse hyperbolic cosine"}, {"atanh()", "Inverse hyperbolic tangent"},
    {"conj()", "Complex conjugate"}, {"pow()", "pow(a, b) is a to the power b"},
    {"floor()", "Each part, rounded down"}, {"ceil()", "Each part, rounded up"}, {"round()", "Each part, rounded"},
    {"pi", "3.14159…"}, {"i", "The imaginary unit"}});

constexpr auto kMathematicsWords = std::to_array<FormulaWord>({
    {"cot()", "Cotangent"}, {"coth()", "Hyperbolic cotangent"}, {"sec()", "Secant"}, {"csc()", "Cosecant"},
    {"arg()", "Angle from the real axis"}, {"abs()", "Modulus, also written |z|"},
    {"newton()", "Newton's method for the roots of a function of z"}, {"halley()", "Halley's method for them"},
    {"nova()", "Newton's method, with c added at each step"}, {"c", "The point"},
    {"z_{n-1}", "The value before z"}, {", z_0 = ", "After the step: where z starts"},
    {", |z| < 2", "After the step: the test for going on"}});

constexpr auto kFractintWords = std::to_array<FormulaWord>({
    {"cotan()", "Cotangent"}, {"cotanh()", "Hyperbolic cotangent"}, {"cosxx()", "The conjugate of the cosine"},
    {"abs()", "The absolute value of each part"}, {"cabs()", "Modulus. |z| is its square"},
    {"flip()", "The parts, swapped"}, {"recip()", "Reciprocal"}, {"trunc()", "Each part, rounded towards zero"},
    {"fn1()", "A function that you choose from a list. There are fn1 to fn4"},
    {"p1", "A parameter with sliders. There are p1 to p5"}, {"pixel", "The point"},
    {"maxit", "The iteration limit"}, {"rand", "A random number, new in each pass"},
    {"if ()", "A branch. Follow it with elseif (...), else and endif"}});
// clang-format on

// A button that drops down those words, in so many columns.
std::optional<std::string> choose_among(const char* label, const char* hint,
                                        std::initializer_list<std::span<const FormulaWord>> lists,
                                        int columns) {
  if (button(label)) ImGui::OpenPopup(label);
  tooltip(hint);
  if (!ImGui::BeginPopup(label)) return std::nullopt;
  std::optional<std::string> chosen;
  int count = 0;
  for (const std::span<const FormulaWord> list : lists) {
    for (const FormulaWord& word : list) {
      if (count++ % columns != 0) ImGui::SameLine();
      push_fixed_font();
      if (control(word.text, ImGui::Selectable(word.text, false, 0, {columns > 1 ? em(5.5F) : 0, 0})))
        chosen = word.text;
      ImGui::PopFont();
      tooltip(word.meaning);
    }
  }
  ImGui::EndPopup();
  return chosen;
}

}  // namespace

std::optional<std::string> choose_example() {
  return choose_among("Examples", "Draw a formula to start from", {kExamples}, 1);
}

std::optional<std::string> choose_word(catalogue::Notation notation) {
  constexpr int kColumns = 5;
  const bool is_mathematics = notation == catalogue::Notation::Mathematics;
  return choose_among(
      "Functions", "Put a function or a name in at the cursor",
      {kSharedWords, is_mathematics ? std::span<const FormulaWord>(kMathematicsWords) : kFractintWords},
      kColumns);
}

}  // namespace mandelscope::ui
