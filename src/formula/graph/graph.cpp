#include "formula/graph/graph.hpp"

#include <fmt/format.h>

namespace mandelscope::graph {
namespace {

bool is_one(Value a) {
  return a.op() == Op::Constant && a == a.with(1);
}

bool gives_real(Op op, std::span<const Value> operands) {
  if (op == Op::Real || op == Op::Imag || op == Op::Norm || (is_stepwise(op) && op != Op::Floor)) return true;
  if (op == Op::Flip || op == Op::Sqrt || op == Op::Log || op == Op::Power) return false;
  return std::ranges::all_of(operands.subspan(op == Op::Select || op == Op::Refine ? 1 : 0),
                             [](Value each) { return each.node().is_real; });
}

}  // namespace

Node Value::node() const {
  return graph->node(id);
}

Value Value::with(double re, double im) const {
  return graph->constant(re, im);
}

std::vector<Value> Graph::at(std::span<const int> ids) {
  std::vector<Value> values;
  for (const int id : ids) values.push_back(at(id));
  return values;
}

Value Graph::intern(const Node& node) {
  const auto [place, is_new] = known_.try_emplace({node.op, node.operands}, static_cast<int>(nodes_.size()));
  if (is_new) nodes_.push_back(node);
  return at(place->second);
}

Value Graph::constant(const DecimalComplex& value) {
  const auto key_of = [](const Decimal& part) {
    return fmt::format("{}{}e{} ", part.is_negative() ? "-" : "", part.digits(), part.point());
  };
  const auto [place, is_new] = constants_.try_emplace(key_of(value.re) + key_of(value.im), numbers_.size());
  if (is_new) numbers_.push_back(value);
  return intern({Op::Constant, Stage::Constant, value.im.is_zero(), {place->second}});
}

Value Graph::constant(double re, double im) {
  const auto [place, is_new] = doubles_.try_emplace({re, im});
  if (is_new) place->second = constant({Decimal::exactly(re), Decimal::exactly(im)}).id;
  return at(place->second);
}

Value Graph::parameter(const DecimalComplex& value) {
  numbers_.push_back(value);
  return intern(
      {Op::Parameter, Stage::Parameter, value.im.is_zero(), {static_cast<int>(numbers_.size()) - 1}});
}

Value Graph::input(Stage stage, bool is_real) {
  return intern({Op::Input, stage, is_real, {static_cast<int>(nodes_.size())}});
}

Value Graph::apply(Op op, Value a, Value b, Value c) {
  if (const std::optional<Value> simpler = simplified(op, a, b, c)) return *simpler;
  const std::array all{a, b, c};
  const auto operands = std::span(all).first(operands_of(op));
  Node made{op, Stage::Constant, gives_real(op, operands)};
  for (std::size_t index = 0; index < operands.size(); ++index) {
    made.operands[index] = operands[index].id;
    made.stage = std::max(made.stage, operands[index].stage());
  }
  return intern(made);
}

// Only in ways that keep the sign of a zero on the negative axis, where the cuts lie.
std::optional<Value> Graph::simplified(Op op, Value a, Value b, Value c) {
  if (a.is_absent() && (op <= Op::Norm || (op >= Op::ExpTail && op <= Op::CosTail) || op == Op::Linear))
    return a;
  if ((op == Op::Negate || op == Op::Conj || op == Op::Flip) && a.op() == op) return a.operand(0);
  if (op == Op::Real && (a.op() == Op::Real || a.op() == Op::Imag || a.op() == Op::Norm)) return a;
  if (op == Op::Max && a == b) return a;
  if (op == Op::Select || op == Op::Refine) {
    if (b == c) return b;
    if (op == Op::Select && a.op() <= Op::Constant)
      return a.is_absent() || number_of(a.id).re.is_zero() ? c : b;
  }
  if (op == Op::Linear && b.is_absent() && c.is_absent()) return b;
  if (op >= Op::SquareDelta && op <= Op::FoldYDelta && b.is_absent()) return b;
  if ((op == Op::Add || op == Op::Subtract) && b.is_absent()) return a;
  if ((op == Op::Add || op == Op::Subtract) && a.is_absent()) return op == Op::Add ? b : -b;
  if ((op == Op::Multiply || op == Op::Divide) && (a.is_absent() || is_one(b))) return a;
  if (op == Op::Multiply && (b.is_absent() || is_one(a))) return b;
  return std::nullopt;
}

std::vector<int> Graph::reach(std::vector<int> roots) const {
  std::vector<bool> is_reached(nodes_.size());
  std::vector<int> reached;
  while (!roots.empty()) {
    const int id = roots.back();
    roots.pop_back();
    if (is_reached[id]) continue;
    is_reached[id] = true;
    reached.push_back(id);
    roots.insert(roots.end(), nodes_[id].reads().begin(), nodes_[id].reads().end());
  }
  std::ranges::sort(reached);
  return reached;
}

Value truth(Value a) {
  const auto is_plainly = [](Value b) {
    return (b.op() >= Op::Less && b.op() <= Op::Equal) || b.op() == Op::Nonzero || b == b.with(0) ||
           b == b.with(1);
  };
  const bool is_truth =
      is_plainly(a) || (a.op() == Op::Select && is_plainly(a.operand(1)) && is_plainly(a.operand(2)));
  return is_truth ? a : select(a, a.with(1), a.with(0));
}

Value rebuilt(Value node, const std::function<Value(Value)>& operand_for) {
  if (operands_of(node.op()) == 0) return node;
  std::array<Value, 3> operands{};
  for (int index = 0; index < operands_of(node.op()); ++index)
    operands[index] = operand_for(node.operand(index));
  return apply(node.op(), operands[0], operands[1], operands[2]);
}

}  // namespace mandelscope::graph
