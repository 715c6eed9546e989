#include "formula/passes/bound.hpp"

#include "formula/passes/differentiate.hpp"
#include "formula/passes/perturb.hpp"

namespace mandelscope::passes {
namespace {

using graph::Op;
using graph::Value;

// The share of a step's linear part that its remainder may be: half of a rounding to float.
constexpr double kLog2Tolerance = -25;
// A fold or a comparison is linear until it is crossed. Deltas stay this far from that, since each level of
// the tree of skips adds one more share of the point's.
constexpr double kLog2Margin = -5;
// A delta ends a step this far below the reference's distance from the anchor.
constexpr double kLog2Landing = -4;

// Bounds on a node's delta, while the leaves are at most h from the reference's. All three are logarithms to
// base 2.
struct Bounds {
  Value gain;       // the node is at most 2^gain h from the reference's
  Value curvature;  // and all but 2^curvature h^2 of that is linear
  Value reach;      // provided that h is below 2^reach
};

class Bounder {
 public:
  explicit Bounder(graph::Graph& graph)
      : none_(graph.constant(kZeroExponent)), endless_(graph.constant(-kZeroExponent)) {}

  Bounds operator()(Value node) { return of_(node); }

  Value larger(Value a, Value b) const { return a == none_ ? b : b == none_ ? a : max(a, b); }
  Value smaller(Value a, Value b) const { return a == endless_ ? b : b == endless_ ? a : min(a, b); }
  Value times(Value a, Value b) const { return a == none_ || b == none_ ? none_ : a + b; }
  // The h at which 2^gain h reaches 2^limit.
  Value reach_of(Value limit, Value gain) const { return gain == none_ ? endless_ : limit - gain; }
  Value size_of(Value value) const { return value.is_absent() ? none_ : apply(Op::Log2Size, value); }
  Value none() const { return none_; }
  Value endless() const { return endless_; }

 private:
  Value stored_size(Value exact) const { return size_of(stored(exact)); }

  // The node must not move by more than a small share of `distance`.
  Value reach_within(Value distance, const Bounds& node) const {
    return smaller(node.reach, reach_of(stored_size(distance) + kLog2Margin, node.gain));
  }

  Bounds bounds_of(Value node) {
    const Op op = node.op();
    if (!node.varies()) return {none_, none_, endless_};
    if (op == Op::Input) return {node.with(0), none_, endless_};
    const Value big_a = node.operand(0);
    const Value big_b = node.operand(1);
    const Bounds a = of_(big_a);
    const Bounds b = operands_of(op) > 1 ? of_(big_b) : a;
    const Value reach = smaller(a.reach, b.reach);
    switch (op) {
      case Op::FoldX:
      case Op::FoldY:
        return {a.gain, a.curvature, reach_within(op == Op::FoldX ? real(big_a) : imag(big_a), a)};
      case Op::Add:
      case Op::Subtract:
        return {larger(a.gain, b.gain), larger(a.curvature, b.curvature), reach};
      case Op::Norm:
      case Op::Multiply: {
        const bool is_square = op == Op::Norm || big_a == big_b;
        const Value of_a = is_square ? stored_size(big_a) + 1 : stored_size(big_a);
        const Value of_b = is_square ? of_a : stored_size(big_b);
        return {larger(times(of_a, b.gain), times(of_b, a.gain)),
                larger(larger(times(of_a, b.curvature), times(of_b, a.curvature)), times(a.gain, b.gain)),
                reach};
      }
      case Op::Divide: {
        const Value inverse = -stored_size(big_b);
        const Value gain = times(larger(a.gain, times(stored_size(node), b.gain)), inverse);
        const Value above =
            larger(larger(a.curvature, times(stored_size(node), b.curvature)), times(b.gain, gain));
        return {gain, times(above, inverse), smaller(a.reach, reach_within(big_b, b))};
      }
      case Op::Select: {
        const Bounds c = of_(node.operand(2));
        const Value held = stored(truth(big_a));
        return {select(held, b.gain, c.gain), select(held, b.curvature, c.curvature),
                smaller(reach_within(big_a, a), select(held, b.reach, c.reach))};
      }
      case Op::Tan:
        return of_(sin(big_a) / cos(big_a));
      case Op::Cotan:
        return of_(cos(big_a) / sin(big_a));
      case Op::Floor: {
        const Value offset = big_a - floor(big_a + node.with(0.5, 0.5));
        const Value of_real = reach_within(real(offset), a);
        return {none_, none_,
                big_a.node().is_real ? of_real : smaller(of_real, reach_within(imag(offset), a))};
      }
      case Op::Nonzero:
        return {none_, none_, reach_within(big_a, a)};
      case Op::Less:
      case Op::AtMost:
      case Op::Equal:
        return {none_, none_, reach_within(margin_of(node), of_(margin_of(node)))};
      default:
        return moves_only_signs(op) ? a : of_function(node, a);
    }
  }

  Bounds of_function(Value node, const Bounds& a) const {
    const Value big_a = node.operand(0);
    const Value slope = stored_size(slope_of(node));
    Value second_derivative = larger(slope, stored_size(node));
    Value reach = reach_within(node.with(1), a);
    if (node.op() == Op::Sqrt || node.op() == Op::Log || node.op() == Op::Power) {
      second_derivative = slope - stored_size(big_a);
      if (node.op() == Op::Power)
        second_derivative = second_derivative + max(stored_size(node.operand(1)), 0);
      reach = reach_within(big_a, a);
      if (!big_a.node().is_real) reach = select(less(stored(big_a), 0), reach_within(imag(big_a), a), reach);
    }
    return {times(slope, a.gain),
            larger(times(slope, a.curvature), times(second_derivative, times(a.gain, a.gain))), reach};
  }

  Value none_;
  Value endless_;
  graph::NodeMap<Bounds> of_{[this](Value node) { return bounds_of(node); }};
};

}  // namespace

Value margin_of(Value comparison) {
  const Value b = comparison.operand(1);
  return b == b.with(0) ? real(comparison.operand(0)) : real(comparison.operand(0)) - real(b);
}

Radii linear_radii(const graph::Recurrence& recurrence, const graph::Recurrence::Phase& phase,
                   graph::Graph& graph, std::span<const std::array<int, 2>> jacobian,
                   std::span<const Value> gaps) {
  Bounder bounder(graph);
  // A line's orbit that passes its test by a hair has the same escape value either way.
  const Value test = recurrence.is_lines ? bounder.endless() : bounder(truth(graph.at(phase.goes_on))).reach;
  Radii radii{test, test};
  const std::size_t variables = phase.next.size();
  Value gap = bounder.none();
  for (const Value each : gaps.first(recurrence.deciding_variables))
    gap = bounder.larger(gap, bounder.size_of(each));
  for (std::size_t row = 0; row < variables; ++row) {
    const auto size_of = [&](std::size_t column) {
      const auto [of_one, of_i] = jacobian[row * (variables + 1) + column];
      const Value first = bounder.size_of(graph.at(of_one));
      return recurrence.is_conformal ? first : bounder.larger(first, bounder.size_of(graph.at(of_i)));
    };
    const Bounds next = bounder(graph.at(phase.next[row]));
    const auto narrow = [&](Value& radius, Value gain, bool is_curved) {
      if (is_curved)
        radius = bounder.smaller(radius, bounder.reach_of(gain + kLog2Tolerance, next.curvature));
      if (is_curved || !recurrence.is_lines) radius = bounder.smaller(radius, next.reach);
      if (row < recurrence.deciding_variables)
        radius = bounder.smaller(radius, bounder.reach_of(gap + kLog2Landing, gain));
    };
    Value by_variables = bounder.none();
    for (std::size_t column = 0; column < variables; ++column)
      by_variables = bounder.larger(by_variables, size_of(column));
    narrow(radii.log2_delta, by_variables, by_variables != bounder.none());
    narrow(radii.log2_point, size_of(variables),
           graph.at(jacobian[row * (variables + 1) + variables][0]).varies());
  }
  return radii;
}

}  // namespace mandelscope::passes
