#include "formula/catalogue/formula_spelling.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace mandelscope::catalogue {
namespace {

using Kind = graph::Operation::Kind;

std::string statement_for(const graph::Operation& operation) {
  switch (operation.kind) {
    case graph::Operation::Kind::Store:
      return "s = z";
    case graph::Operation::Kind::Multiply:
      return "z = z*s";
    case graph::Operation::Kind::Square:
      return "z = z*z";
    case graph::Operation::Kind::AbsX:
      return "z = abs(real(z)) + flip(imag(z))";
    case graph::Operation::Kind::AbsY:
      return "z = real(z) + flip(abs(imag(z)))";
    case graph::Operation::Kind::NegX:
      return "z = -conj(z)";
    case graph::Operation::Kind::NegY:
      return "z = conj(z)";
    case graph::Operation::Kind::Rotate:
      break;
  }
  return fmt::format("z = z*({}, {})", Decimal::exactly(operation.rotor.cosine).text(),
                     Decimal::exactly(operation.rotor.sine).text());
}

// A power of a letter, a call or something in brackets.
struct Raised {
  std::string base = "z";
  int exponent = 1;

  std::string text() const { return exponent == 1 ? base : fmt::format("{}^{}", base, exponent); }
  std::string under(std::string_view function) const {
    return text() == "z" ? fmt::format("{} z", function) : fmt::format("{}({})", function, text());
  }
};

// Empty if it turns, or would be too long to read.
std::string mathematics_for(const graph::FormulaLine& line) {
  constexpr std::size_t kLongest = 80;
  Raised z;
  Raised stored;
  for (std::size_t index = 0; index < line.size(); ++index) {
    const Kind kind = line[index].kind;
    if (kind == Kind::Rotate || z.base.size() > kLongest) return {};
    if (kind == Kind::Store) stored = z;
    if (kind == Kind::Square) z.exponent *= 2;
    if (kind == Kind::Multiply)
      z = z.base == stored.base ? Raised{z.base, z.exponent + stored.exponent}
                                : Raised{fmt::format("({} * {})", z.text(), stored.text())};
    if (kind == Kind::NegX) z = {fmt::format("(-conj({}))", z.text())};
    if (kind == Kind::NegY) z = {fmt::format("conj({})", z.text())};
    if (kind == Kind::AbsY) z = {fmt::format("({} + i|{}|)", z.under("re"), z.under("im"))};
    if (kind != Kind::AbsX) continue;
    const bool folds_both = index + 1 < line.size() && line[index + 1].kind == Kind::AbsY;
    z = {fmt::format("(|{}| + i{})", z.under("re"),
                     folds_both ? "|" + z.under("im") + "|" : " " + z.under("im"))};
    if (folds_both) ++index;
  }
  return z.text() + " + c";
}

}  // namespace

std::string statements_for(const graph::FormulaLine& line, std::string_view added, std::string_view indent) {
  std::vector<std::string> statements;
  const auto first = [&](Kind kind) { return std::ranges::find(line, kind, &graph::Operation::kind); };
  if (first(Kind::Multiply) < first(Kind::Store)) statements.emplace_back("s = z");
  for (std::size_t index = 0; index < line.size(); ++index) {
    if (index > 0 && line[index - 1].kind == Kind::AbsX && line[index].kind == Kind::AbsY) {
      statements.back() = "z = abs(z)";
    } else {
      statements.push_back(statement_for(line[index]));
    }
  }
  return fmt::format("{}{} + {}\n", indent, fmt::join(statements, fmt::format("\n{}", indent)), added);
}

std::string typed_spelling(const graph::Lines& formula) {
  const std::vector<graph::FormulaLine>& lines = formula.lines();
  const std::string test = fmt::format("|z| <= {}", std::max(4.0, formula.escape_norm(0)));
  if (lines.size() == 1) return "z = 0 :\n" + statements_for(lines.front(), "pixel") + test;
  std::string text = "z = 0, line = 0 :\nline = line + 1\n";
  for (std::size_t index = 0; index + 1 < lines.size(); ++index)
    text += fmt::format("{} (line == {})\n{}", index == 0 ? "if" : "elseif", index + 1,
                        statements_for(lines[index], "pixel", "  "));
  return text + "else\n" + statements_for(lines.back(), "pixel", "  ") + "  line = 0\nendif\n" + test;
}

std::string plainest_spelling(const graph::Lines& formula) {
  const std::string text = formula.lines().size() == 1 ? mathematics_for(formula.lines().front()) : "";
  return text.empty() ? typed_spelling(formula) : text;
}

}  // namespace mandelscope::catalogue
