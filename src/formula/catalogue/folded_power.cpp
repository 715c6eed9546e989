#include "formula/catalogue/folded_power.hpp"

#include <fmt/format.h>

#include <bit>

namespace mandelscope::catalogue {

std::string power_operations(int power) {
  graph::FormulaLine line = graph::power_of(power);
  if (std::has_single_bit(static_cast<unsigned>(power))) line.erase(line.begin());
  const std::string text = graph::text_of(line);
  return text.substr(0, text.rfind("add"));
}

std::string operations_of(const FoldedPower& part) {
  return fmt::format("{}{}{}{}{}{}", part.abs_x ? "absx " : "", part.abs_y ? "absy " : "",
                     part.neg_x ? "negx " : "", part.neg_y ? "negy " : "", power_operations(part.power),
                     part.degrees != 0 ? fmt::format("rot{{{}}} ", part.degrees) : "");
}

std::optional<std::vector<FoldedPower>> folded_powers_of(const graph::FormulaLine& line) {
  using enum graph::Operation::Kind;
  std::vector<FoldedPower> parts(1);
  int stored_power = 1;  // of the last part's base; 0 once the stored value is something else
  for (const graph::Operation& operation : line) {
    const graph::Operation::Kind kind = operation.kind;
    const bool folds = kind == AbsX || kind == AbsY || kind == NegX || kind == NegY;
    if (parts.back().degrees != 0 || (folds && parts.back().power > 1)) parts.emplace_back();
    FoldedPower& part = parts.back();
    if (folds || kind == Rotate) stored_power = 0;
    if (kind == Multiply && stored_power == 0) return std::nullopt;
    part.abs_x = part.abs_x || kind == AbsX;
    part.abs_y = part.abs_y || kind == AbsY;
    part.neg_x = kind != AbsX && part.neg_x != (kind == NegX);
    part.neg_y = kind != AbsY && part.neg_y != (kind == NegY);
    if (kind == Store) stored_power = part.power;
    if (kind == Square) part.power *= 2;
    if (kind == Multiply) part.power += stored_power;
    if (kind == Rotate) part.degrees = operation.degrees;
  }
  return parts;
}

}  // namespace mandelscope::catalogue
