#include "formula/passes/lower.hpp"

#include "formula/routine/series.hpp"

namespace mandelscope::passes {

using graph::Op;

Lowering::Lowering(routine::Builder& builder, Arithmetic::Options options,
                   std::function<Complex(graph::Value)> leaf_for)
    : NodeMap([this](graph::Value node) { return lowered(node); }),
      builder_(builder),
      arithmetic_(builder, options),
      leaf_for_(std::move(leaf_for)) {}

Complex Lowering::lowered(graph::Value node) {
  std::array<Complex, 3> operands;
  std::ranges::transform(node.node().reads(), operands.begin(),
                         [&](int id) { return (*this)(node.graph->at(id)); });
  const auto& [a, b, c] = operands;
  Arithmetic& m = arithmetic_;
  // clang-format off
  switch (node.op()) {
    case Op::Zero: return m.small(builder_.constant(0));
    case Op::Constant: return m.number(node.graph->number_of(node.id), routine::Stage::Constant);
    case Op::Parameter: return m.number(node.graph->number_of(node.id), routine::Stage::Uniform);
    case Op::Pi: return m.small(atan2(builder_.constant(0), builder_.constant(-1)));
    case Op::Input: case Op::Stored: return leaf_for_(node);
    case Op::Negate: return a.with_parts(-a.re, -a.im);
    case Op::Conj: return a.with_parts(a.re, -a.im);
    case Op::Flip: return flipped(a);
    case Op::Real: return real_part(a);
    case Op::Imag: return real_part(flipped(a));
    case Op::FoldX: return a.with_parts(abs(a.re), a.im);
    case Op::FoldY: return a.with_parts(a.re, abs(a.im));
    case Op::Norm: return m.norm(a);
    case Op::Sqrt: return m.root(a);
    case Op::Exp: return m.exponential(a);
    case Op::Log: return m.logarithm(a);
    case Op::Sin: return m.sine(a, false);
    case Op::Cos: return m.sine(a, true);
    case Op::Tan: return m.tangent(a, false);
    case Op::Cotan: return m.tangent(a, true);
    case Op::ExpTail: return m.tail(a, Tail::Exp);
    case Op::LogTail: return m.tail(a, Tail::Log);
    case Op::SinTail: return m.tail(a, Tail::Sin);
    case Op::CosTail: return m.tail(a, Tail::Cos);
    case Op::Floor: return m.floor_of(a);
    case Op::Nonzero: return m.small(number_of(either(is_nonzero(a.re), is_nonzero(a.im))));
    case Op::Exponent: return m.small(m.exponent_of(a));
    case Op::Log2Size: return m.small(m.log2_size(a));
    case Op::PowerOfTwo: return m.power_of_two(m.narrowed(a).re);
    case Op::Less: return m.compared(routine::Op::Less, a, b);
    case Op::AtMost: return m.compared(routine::Op::AtMost, a, b);
    case Op::Equal: return m.compared(routine::Op::Equal, a, b);
    case Op::Max: return m.small(max(m.narrowed(a).re, m.narrowed(b).re));
    case Op::Add: return m.sum(a, b, false);
    case Op::Subtract: return m.sum(a, b, true);
    case Op::Multiply: return m.product(a, b);
    case Op::Divide: return m.quotient(a, b);
    case Op::Power: return m.power(a, b);
    case Op::SquareDelta: return m.product(m.sum(m.product(a, m.small(builder_.constant(2))), b, false), b);
    case Op::FoldXDelta: return m.fold_delta(a, b);
    case Op::FoldYDelta: return flipped(m.fold_delta(flipped(a), flipped(b)));
    case Op::Select: case Op::Refine: return m.chosen(is_nonzero(a.re), b, c);
    case Op::Linear: return m.linear(a, b, c);
  }
  // clang-format on
  return a;
}

}  // namespace mandelscope::passes
