#include "formats/kalles/kalles_formulas.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <complex>
#include <numbers>

#include "formats/formulas.hpp"
#include "formats/kalles/kalles_recipes.hpp"
#include "formats/text/text.hpp"
#include "formula/catalogue/folded_power.hpp"

namespace mandelscope::formats {
namespace {

struct KallesType {
  int number;
  std::string_view pattern;
  int power;
  int highest_power = power;
};

// The first row that fits counts. From 54 on, and 33 and 40, are z^a (|x| + i|y|)^b.
constexpr auto kKallesTypes = std::to_array<KallesType>({
    {0, "P", 2, 12},
    {1, "absx absy P", 2, 5},
    {2, "P absx absy", 2, 5},
    {3, "P absx", 2, 5},
    {4, "negx P", 3},
    {4, "negy P", 2},
    {4, "negy P", 4, 5},
    {5, "negy P absx", 2},
    {22, "negy P absx", 4},
    {29, "negy P absx", 5},
    {6, "absx negy P", 2},
    {17, "absx negy P", 4},
    {28, "absx negy P", 5},
    {7, "absy negy P", 2},
    {8, "absx negy P absx", 2},
    {20, "absx negy P absx", 4},
    {9, "absy negy P absx", 2},
    {10, "absx P absy negy", 3},
    {30, "absx P absy negy", 5},
    {11, "absx P", 3},
    {16, "absx P", 4},
    {27, "absx P", 5},
    {12, "absy P", 3},
    {15, "absy P", 4},
    {13, "P absy", 3},
    {21, "P absy", 4},
    {18, "absy P absx", 4},
    {19, "absx P absx", 4},
    {51, "sqr store absx absy mul", 4},
    {54, "store absx absy mul", 2},
    {55, "store absx absy sqr mul", 3},
    {56, "store absx absy mul mul", 3},
    {58, "store absx absy mul sqr", 4},
    {33, "store absx absy mul sqr", 4},
    {59, "store absx absy mul mul mul", 4},
    {60, "store absx absy sqr sqr mul", 5},
    {62, "store absx absy sqr mul mul mul", 5},
    {63, "store absx absy mul mul mul mul", 5},
    {65, "store absx absy sqr mul sqr", 6},
    {66, "store absx absy mul store sqr mul", 6},
    {40, "store absx absy mul store sqr mul", 6},
    {67, "store absx absy mul mul sqr", 6},
    {68, "store absx absy mul mul mul mul mul", 6},
});

graph::Lines formula_of_type(const Field& type, const Field& power) {
  const int number = type.whole(0, 9999);
  const std::string name = fmt::format("Kalles Fraktaler's type {}", number);
  const auto rows = std::ranges::count(kKallesTypes, number, &KallesType::number);
  for (const KallesType& known : kKallesTypes) {
    if (known.number != number) continue;
    // A type with one power has it whatever the file says.
    if (rows == 1 && known.power == known.highest_power) return formula_of(type, known.pattern, known.power);
    const int given = whole_power(power, name);
    if (rows == 1 || (given >= known.power && given <= known.highest_power))
      return formula_of(power, known.pattern, given);
  }
  type.refuse_formula(rows == 0 ? name : fmt::format("{} of power {}", name, power.real()));
}

std::complex<double> factor_of(float degrees) {
  return {graph::rotor_of(degrees).cosine, graph::rotor_of(degrees).sine};
}

// A hybrid is "loop start/stanza/...". A stanza is "repeats|line|...", whose lines follow each other before c
// is added. A line is "operator;operator;how they combine", and an operator four flags, a power and a factor.
class HybridReader {
 public:
  HybridReader(const Field& hybrid, double tolerance) : hybrid_(hybrid), tolerance_(tolerance) {}

  graph::Lines read() const {
    const Field stanzas = hybrid_.split_at("/");
    const std::size_t loop_start = stanzas.item(0).whole(0, static_cast<int>(stanzas.items.size()) - 2);
    std::vector<std::string> steps;
    std::size_t opening = 0;
    for (std::size_t index = 1; index < stanzas.items.size(); ++index) {
      const Field lines = stanzas.item(index).split_at("|");
      std::string operations;
      for (std::size_t line = 1; line < lines.items.size(); ++line) operations += read_line(lines.item(line));
      steps.insert(steps.end(), lines.item(0).whole(1, kMostRepeats), operations + "add");
      if (steps.size() > kMostRepeats) refuse("has too many steps");
      if (index <= loop_start) opening = steps.size();
    }
    // Steps before the loop are no obstacle if they are its own last ones.
    const std::size_t period = steps.size() - opening;
    if (!std::equal(steps.begin() + period, steps.end(), steps.begin()))
      refuse("has steps that run only once");
    steps.resize(period);
    return formula_in(hybrid_, fmt::format("{}", fmt::join(steps, " | ")));
  }

 private:
  static constexpr int kMostRepeats = 1000;
  enum Combination { kSum, kDifference, kProduct, kQuotient };

  [[noreturn]] void refuse(std::string_view cause) const {
    hybrid_.refuse_formula(fmt::format("a hybrid that {}", cause));
  }

  static std::pair<catalogue::FoldedPower, std::complex<double>> read_operator(const Field& text) {
    const Field list = text.split_at(",");
    const auto flag = [&](std::size_t index) { return list.item(index).flag(); };
    return {{flag(0), flag(1), flag(2), flag(3), list.item(4).whole(0, 64)},
            {list.item(5).real(), list.item(6).real()}};
  }

  std::string read_line(const Field& line) const {
    const Field parts = line.split_at(";");
    const auto [first, a] = read_operator(parts.item(0));
    const auto [second, b] = read_operator(parts.item(1));
    const int combination = parts.item(2).whole(kSum, kQuotient);
    if (combination == kProduct) return product(first, second) + turn_by(a * b);
    if (combination == kQuotient) refuse("divides");
    if (a != 0.0 && b != 0.0) refuse("adds two terms");
    if (b == 0.0) return product(first, {.power = 0}) + turn_by(a);
    return product(second, {.power = 0}) + turn_by(combination == kSum ? b : -b);
  }

  // With one stored value, one factor must be a plain power of z, and the other's power come by squaring.
  std::string product(catalogue::FoldedPower first, catalogue::FoldedPower second) const {
    const auto base_of = [](catalogue::FoldedPower term) { return term.power = 1, term; };
    if (first.power == 0 || (second.power > 0 && base_of(first) == catalogue::FoldedPower()))
      std::swap(first, second);
    if (first.power == 0) refuse("has a constant step");
    if (second.power == 0 || base_of(first) == base_of(second)) {
      first.power += second.power;
      return catalogue::operations_of(first);
    }
    if (base_of(second) != catalogue::FoldedPower() ||
        !std::has_single_bit(static_cast<unsigned>(first.power)))
      refuse("multiplies two folded terms");
    std::string operations = "store " + catalogue::operations_of(first);
    for (int factor = 0; factor < second.power; ++factor) operations += "mul ";
    return operations;
  }

  std::string turn_by(std::complex<double> factor) const {
    if (factor == 1.0) return "";
    if (factor == -1.0) return "negx negy ";
    constexpr double kSteps = 1000;  // in a degree
    const double degrees = std::round(std::arg(factor) * 180 / std::numbers::pi * kSteps) / kSteps;
    for (const double turn : {degrees, degrees + 360, degrees - 360}) {
      if (std::abs(factor_of(static_cast<float>(turn)) - factor) <= tolerance_)
        return catalogue::operations_of({.degrees = static_cast<float>(turn)});
    }
    refuse(fmt::format("multiplies by {}{:+}i", factor.real(), factor.imag()));
  }

  const Field& hybrid_;
  double tolerance_;
};

std::string hybrid_text(const graph::Lines& formula) {
  std::string text = "0";
  const std::vector<graph::FormulaLine>& lines = formula.lines();
  for (auto line = lines.begin(); line != lines.end();) {
    const auto next =
        std::find_if(line, lines.end(), [&](const graph::FormulaLine& other) { return other != *line; });
    const std::optional<std::vector<catalogue::FoldedPower>> terms = catalogue::folded_powers_of(*line);
    if (!terms)
      throw InputError(fmt::format("Kalles Fraktaler has no formula like {}; save it as .f3.toml",
                                   excerpt(graph::text_of(*line))));
    text += fmt::format("/{}", next - line);
    for (const catalogue::FoldedPower& term : *terms) {
      const std::complex<double> factor = factor_of(term.degrees);
      text += fmt::format("|{:d},{:d},{:d},{:d},{},{},{};0,0,0,0,0,0,0;0", term.abs_x, term.abs_y, term.neg_x,
                          term.neg_y, term.power, factor.real(), factor.imag());
    }
    line = next;
  }
  return text;
}

}  // namespace

catalogue::Fractal kalles_fractal(const Fields& fields, bool uses_hybrid, const Decimal& zoom) {
  constexpr double kPixelAtZoomOne = 1e-4;  // well below one
  const double tolerance = std::min(1e-6, kPixelAtZoomOne * std::exp2(-zoom.log2_abs()));
  const Field type = fields.get("FractalType", "0");
  if (!uses_hybrid) {
    if (const std::optional<Recipe> recipe = kalles_recipe(type.whole(0, 9999), fields))
      return fractal_of(type, *recipe);
  }
  const graph::Lines formula = uses_hybrid ? HybridReader(fields.require("HybridFormula"), tolerance).read()
                                           : formula_of_type(type, fields.get("Power", "2"));
  for (const Field& seed : {fields.get("SeedR", "0"), fields.get("SeedI", "0")}) {
    if (seed.number().is_zero()) continue;
    if (formula.lines().size() > 1) seed.refuse_formula("a hybrid with a seed other than 0");
    return fractal_of(seed, kalles_recipe(formula.lines().front(), fields));
  }
  return {.formula = formula};
}

std::string kalles_formula_text(const graph::Lines& formula) {
  for (const KallesType& type : kKallesTypes) {
    for (int power = type.power; power <= type.highest_power; ++power) {
      if (catalogue::lines_from(line_of(type.pattern, power)) == formula)
        return fmt::format("Power: {}\r\nFractalType: {}\r\nUseHybridFormula: 0\r\n", power, type.number);
    }
  }
  return fmt::format("Power: 2\r\nFractalType: 0\r\nUseHybridFormula: 1\r\nHybridFormula: {}\r\n",
                     hybrid_text(formula));
}

}  // namespace mandelscope::formats
