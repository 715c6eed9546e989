#include "formula/passes/rounding.hpp"

namespace mandelscope::passes {

using graph::Op;
using graph::Value;

Rounding::Rounding()
    : bits_([this](Value node) { return bits_of(node); }, graph::NodeMap<Bits>::Operands::Smooth) {}

// A sum passes on its operands' errors, and a product their lost bits. So only sums need to be measured.
Rounding::Bits Rounding::bits_of(Value node) {
  const Op op = node.op();
  const Value size = exponent(node);
  const auto with_error = [&](Value error) { return Bits{error, error - size}; };
  const auto with_lost = [&](Value lost) { return Bits{lost + size, lost}; };
  const auto worse = [](Value a, Value b) { return a.is_absent() ? b : b.is_absent() ? a : max(a, b); };
  if (operands_of(op) == 0 || is_stepwise(op)) return with_lost(node.absent());
  if (op == Op::Select || op == Op::Refine) {
    const Bits if_true = bits_(node.operand(1));
    const Bits if_false = bits_(node.operand(2));
    return {select(node.operand(0), if_true.error, if_false.error),
            select(node.operand(0), if_true.lost, if_false.lost)};
  }
  const Bits a = bits_(node.operand(0));
  const Bits b = operands_of(op) > 1 ? bits_(node.operand(1)) : a;
  // clang-format off
  switch (op) {
    case Op::Real: case Op::Imag: return with_error(a.error);
    case Op::Add: case Op::Subtract: return with_error(max(a.error, b.error));
    case Op::FoldXDelta: case Op::FoldYDelta: return b;
    case Op::SquareDelta: return with_error(max(a.error, b.error) + b.error);
    case Op::Linear: return with_error(a.error + max(exponent(node.operand(1)), exponent(node.operand(2))));
    case Op::Exp: return with_lost(max(a.error, 0));
    case Op::Log: return with_error(worse(size, a.lost));
    case Op::Sin: case Op::Cos: case Op::Tan: case Op::Cotan: return with_error(max(size, a.error + max(size, 0)));
    default: return moves_only_signs(op) ? a : with_lost(worse(a.lost, b.lost));
  }
  // clang-format on
}

}  // namespace mandelscope::passes
