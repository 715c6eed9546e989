#include "orbit/formula_table.hpp"

#include <algorithm>

#include "base/geometry.hpp"

namespace mandelscope {
namespace {

using Kind = Operation::Kind;

// The relative error of dropping a product of two deltas: that of one rounding to float.
constexpr double kLog2LinearTolerance = -24;
// A fold is exactly linear until it is crossed. z and c each stay this far from that, and each level of the
// tree adds one more share of c.
constexpr double kLog2FoldMargin = -5;

// The reference within a line, and the Jacobian of its delta by the line's input.
struct Linearised {
  Operand value;
  WideMatrix jacobian = WideMatrix::identity();

  double log2_product_radius() const {
    return kLog2LinearTolerance + value.value().log2_abs() - jacobian.log2_norm();
  }

  void negate(int axis) {
    (axis == 0 ? value.re : value.im) *= -1;
    jacobian.values[0][axis] *= -1;
    jacobian.values[1][axis] *= -1;
  }

  // Returns log2 of the radius.
  double fold(int axis) {
    if ((axis == 0 ? value.re : value.im) < 0) negate(axis);
    return kLog2FoldMargin + (axis == 0 ? value.re_exponent : value.im_exponent) - jacobian.log2_norm();
  }
};

LinearSkip followed_by(const LinearSkip& x, const LinearSkip& y) {
  return {y.a * x.a, y.a * x.b + y.b,
          std::max<double>(std::min(x.log2_z_radius, y.log2_z_radius - x.a.log2_norm()), kZeroExponent),
          std::max<double>(std::min({x.log2_c_radius, y.log2_c_radius, y.log2_z_radius - x.b.log2_norm()}),
                           kZeroExponent),
          x.steps + y.steps};
}

LinearSkip leaf_of(const FormulaTable& table, const Formula& formula, std::uint32_t leaf) {
  std::uint32_t position = leaf * LEAF_STEPS;
  const auto orbit = std::ranges::upper_bound(table.starts, position) - 1;
  const std::uint64_t first_step = orbit - table.starts.begin();
  LinearSkip skip{.log2_z_radius = kZeroExponent};
  while (!table.is_last[position] && !table.is_last[position + 1] && skip.steps < LEAF_STEPS) {
    ++position;
    const LinearSkip step =
        linear_step(formula.line_of_step(first_step + position - *orbit), table.at(position));
    skip = skip.steps == 0 ? step : followed_by(skip, step);
  }
  return skip;
}

}  // namespace

bool is_followed_by_operand(const FormulaLine& line, std::size_t operation) {
  return line[operation].is_product() &&
         std::any_of(line.begin() + operation + 1, line.end(), [](const Operation& later) {
           return later.kind != Kind::NegX && later.kind != Kind::NegY && later.kind != Kind::Rotate;
         });
}

int operands_per_step(const Formula& formula) {
  int most = 1;
  for (const FormulaLine& line : formula.lines()) {
    int count = 1;
    for (std::size_t index = 0; index < line.size(); ++index) count += is_followed_by_operand(line, index);
    most = std::max(most, count);
  }
  return most;
}

LinearSkip linear_step(const FormulaLine& line, std::span<const Operand> operands) {
  auto operand = operands.begin();
  Linearised z{*operand};
  Linearised kept = z;
  double radius = -kZeroExponent;
  for (std::size_t index = 0; index < line.size(); ++index) {
    switch (const Operation& operation = line[index]; operation.kind) {
      case Kind::Store:
        kept = z;
        break;
      case Kind::Multiply:
        radius = std::min({radius, z.log2_product_radius(), kept.log2_product_radius()});
        z.jacobian =
            WideMatrix::of(kept.value.value()) * z.jacobian + WideMatrix::of(z.value.value()) * kept.jacobian;
        break;
      case Kind::Square:
        radius = std::min(radius, z.log2_product_radius());
        z.jacobian = WideMatrix::of(z.value.value().times_power_of_two(1)) * z.jacobian;
        break;
      case Kind::AbsX:
      case Kind::AbsY:
        radius = std::min(radius, z.fold(operation.kind == Kind::AbsY));
        break;
      case Kind::NegX:
      case Kind::NegY:
        z.negate(operation.kind == Kind::NegY);
        break;
      case Kind::Rotate:
        z.jacobian = WideMatrix::of({operation.rotor.cosine, operation.rotor.sine}) * z.jacobian;
        break;
    }
    if (is_followed_by_operand(line, index)) z.value = *++operand;
  }
  return {z.jacobian, WideMatrix::identity(), radius, -kZeroExponent, 1};
}

void build_skips(FormulaTable& table, const Formula& formula, ThreadPool& pool, const Progress& progress) {
  constexpr std::uint32_t kNodesPerTask = 1024;
  const auto leaves = static_cast<std::uint32_t>(table.is_last.size() / LEAF_STEPS - 1);
  std::vector<LinearSkip>& skips = table.skips;
  skips.resize(2 * leaves - 1);
  const auto node_over = [&](std::uint32_t leaf, std::uint32_t span) {
    if (span == 1) return leaf_of(table, formula, leaf);
    const LinearSkip& first = skips[NODE_INDEX(leaf, span / 2)];
    // It ends where an orbit does.
    if (first.steps < span / 2 * LEAF_STEPS || table.is_last[leaf * LEAF_STEPS + 1 + first.steps])
      return first;
    std::uint32_t rest = span / 2;
    while (NODE_INDEX(leaf + span / 2, rest) >= skips.size()) rest /= 2;
    return followed_by(first, skips[NODE_INDEX(leaf + span / 2, rest)]);
  };
  for (std::uint32_t span = 1; NODE_INDEX(0, span) < skips.size(); span *= 2) {
    pool.for_each(divide_rounding_up(leaves, span * kNodesPerTask), [&](std::size_t task) {
      progress.throw_if_cancelled();
      for (std::uint32_t node = task * kNodesPerTask; node < (task + 1) * kNodesPerTask; ++node) {
        if (NODE_INDEX(node * std::size_t{span}, span) >= skips.size()) break;
        skips[NODE_INDEX(node * span, span)] = node_over(node * span, span);
      }
    });
  }
}

}  // namespace mandelscope
