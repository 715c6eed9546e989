#include "formula/catalogue/fractal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "base/error.hpp"
#include "formula/catalogue/classics.hpp"
#include "formula/catalogue/situation.hpp"
#include "formula/passes/lower.hpp"

namespace mandelscope::catalogue {
namespace {

enum class Axis { Up, Down };  // the imaginary one

NamedFormula named(std::string_view name, std::string_view title, std::string_view lines, double re,
                   double im, double zoom, Axis axis = Axis::Up) {
  return {name,
          title,
          graph::Lines::parse(lines),
          {{Decimal::from_double(re), Decimal::from_double(im)},
           Decimal::from_double(zoom),
           {1, 0, 0, axis == Axis::Up ? 1 : -1}}};
}

std::string letters_and_digits(std::string_view text) {
  std::string kept;
  for (const unsigned char letter : text) {
    if (std::isalnum(letter) != 0) kept += static_cast<char>(std::tolower(letter));
  }
  return kept;
}

}  // namespace

std::span<const NamedFormula> named_formulas() {
  static const std::vector<NamedFormula> all{
      {"mandelbrot", "Mandelbrot", {}, {}},
      named("burning-ship", "Burning Ship", "absx absy sqr add", -0.45, -0.55, 1.4, Axis::Down),
      named("tricorn", "Tricorn", "negy sqr add", -0.3, 0, 1.1),
      named("celtic", "Celtic", "sqr absx add", -0.7, 0, 1.1),
      named("buffalo", "Buffalo", "sqr absx absy add", -0.7, -0.65, 1.5, Axis::Down),
      named("cubic", "Cubic", "store sqr mul add", 0, 0, 1.35),
      named("quartic", "Quartic", "sqr sqr add", -0.15, 0, 1.5),
      named("quintic", "Quintic", "store sqr sqr mul add", 0, 0, 1.7),
      named("cubic-ship", "Cubic Ship", "absx absy store sqr mul add", 0, 0, 1.35, Axis::Down),
      named("perpendicular", "Perpendicular", "absx negy sqr add", -0.6, 0, 1.5),
      named("perpendicular-ship", "Perpendicular Ship", "absy negy sqr add", -0.45, -0.1, 1.2, Axis::Down),
      named("perpendicular-celtic", "Perpendicular Celtic", "absx negy sqr absx add", -0.8, 0, 1.5),
      named("perpendicular-buffalo", "Perpendicular Buffalo", "absy negy sqr absx add", -0.7, 0, 1.2,
            Axis::Down),
      named("celtic-tricorn", "Celtic Tricorn", "negy sqr absx add", -0.75, 0, 1.5),
      named("heart", "Heart", "absx sqr add", -0.6, 0, 1.7),
  };
  return all;
}

const NamedFormula* find_named(const graph::Lines& lines) {
  const auto found = std::ranges::find(named_formulas(), lines, &NamedFormula::lines);
  return found == named_formulas().end() ? nullptr : &*found;
}

graph::Lines lines_from(std::string_view text) {
  const std::string plain = letters_and_digits(text);
  std::string names;
  for (const NamedFormula& each : named_formulas()) {
    if (plain == letters_and_digits(each.name)) return each.lines;
    names += fmt::format("{}, ", each.name);
  }
  for (const TypedFormula& classic : classics()) names += command_name_of(classic) + ", ";
  const bool is_one_word = text.find_first_of(" |") == std::string_view::npos;
  for (int degree = 2; degree <= graph::Lines::kMaxDegree && text.find('.') == std::string_view::npos;
       ++degree) {
    if (plain == fmt::format("power{}", degree)) return graph::Lines({graph::power_of(degree)});
  }
  if (is_one_word && plain != "sqr") {
    throw InputError(
        fmt::format("there is no formula called '{}'; there are {}power-2 to power-{}, and lines such as "
                    "'absx sqr add | sqr add'",
                    text.substr(0, 40), names, graph::Lines::kMaxDegree));
  }
  return graph::Lines::parse(text);
}

const TypedFormula* find_classic(std::string_view name) {
  const auto classic = std::ranges::find(classics(), letters_and_digits(name), [](const TypedFormula& each) {
    return letters_and_digits(each.name());
  });
  return classic == classics().end() ? nullptr : &*classic;
}

Formula formula_from(std::string_view text) {
  // No name or operation has a z, which tells "c sin z" from them.
  const bool has_z_in_a_sum = text.find_first_of("zZ") != std::string_view::npos &&
                              std::ranges::any_of(text, [](unsigned char letter) {
                                return letter == '+' || letter == ' ' || letter > '~';
                              });
  if (has_z_in_a_sum || text.find_first_of("=:<>()^*") != std::string_view::npos)
    return TypedFormula(std::string(text), notation_of(text));
  const TypedFormula* const classic = find_classic(text);
  return classic != nullptr ? Formula(*classic) : Formula(lines_from(text));
}

std::optional<Fractal> as_lines(const Fractal& fractal) {
  if (fractal.formula.lines() != nullptr) return fractal;
  const auto recurrence = recurrence_of(fractal);
  if (!recurrence->is_lines || recurrence->power_map->is_julia != recurrence->power_map->constant.has_value())
    return std::nullopt;
  return Fractal{recurrence->power_map->constant, recurrence->power_map->lines};
}

Fractal required_lines(const Fractal& fractal, std::string_view needer) {
  if (std::optional<Fractal> lines = as_lines(fractal)) return std::move(*lines);
  throw InputError(
      fmt::format("{} needs a formula of powers and folds, which this typed formula is not", needer));
}

OwnTest own_test_of(const Fractal& fractal) {
  using graph::Op;
  graph::Recurrence own = *recurrence_of({fractal.julia, fractal.formula.with_own_test()});
  const graph::Value test = own.graph.at(own.phases.front().goes_on);
  const graph::Value tested = test.operand(0).op() == Op::Real ? test.operand(0).operand(0) : test.operand(0);
  const double threshold = passes::Evaluator()(test.operand(1)).real();
  const bool starts_at_point =
      std::ranges::any_of(std::span(own.variables).first(own.deciding_variables),
                          [&](const auto& each) { return own.graph.at(each.first).varies(); });
  return {tested.op() == Op::Sqrt ? threshold * threshold : threshold,
          starts_at_point && !own.power_map->is_julia ? 1 : 0};
}

scene::View home_view(const Fractal& fractal) {
  const TypedFormula* typed = fractal.formula.typed();
  if (const auto own = typed != nullptr && !fractal.julia ? typed->home() : std::nullopt) return *own;
  const std::optional<graph::PowerMap> map = recurrence_of(fractal)->power_map;
  const NamedFormula* known = map ? find_named(map->lines) : nullptr;
  if (known == nullptr) return {{}, Decimal::parse("1.2")};
  scene::View view =
      map->is_julia ? scene::View{.centre = {}, .transform = known->home.transform} : known->home;
  // What is typed is shown as it is, with the imaginary axis up.
  if (typed != nullptr) view.transform = glm::dmat2(1.0);
  return view;
}

}  // namespace mandelscope::catalogue
