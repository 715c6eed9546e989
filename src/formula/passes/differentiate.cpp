#include "formula/passes/differentiate.hpp"

#include <stdexcept>

namespace mandelscope::passes {
namespace {

using graph::Op;
using graph::Value;

Value tangent_of(Value node, Tangent& tangent) {
  const Op op = node.op();
  if (operands_of(op) == 0 || is_stepwise(op)) return node.absent();
  const Value a = node.operand(0);
  const Value b = node.operand(1);
  if (op == Op::Select) return select(a, tangent(b), tangent(node.operand(2)));
  if (op == Op::Refine) return tangent(node.operand(2));
  const Value da = tangent(a);
  const Value db = operands_of(op) > 1 ? tangent(b) : node.absent();
  if (da.is_absent() && db.is_absent()) return da;
  // clang-format off
  switch (op) {
    case Op::FoldX: return mirrored(op, real(a), da);
    case Op::FoldY: return mirrored(op, imag(a), da);
    case Op::Norm: return real(conj(a) * da) * 2;
    case Op::ExpTail: return (a + node) * da;
    case Op::LogTail: return -a / (a + 1) * da;
    case Op::SinTail: return apply(Op::CosTail, a) * da;
    case Op::CosTail: return -(a + apply(Op::SinTail, a)) * da;
    case Op::Add: return da + db;
    case Op::Subtract: return da - db;
    case Op::Multiply: return a == b ? a * 2 * da : a * db + da * b;
    case Op::Divide: return (da - node * db) / b;
    // The first operand of these three is a reference's, and so are a linear map's columns.
    case Op::SquareDelta: return (a + b) * 2 * db;
    case Op::FoldXDelta: return mirrored(Op::FoldX, real(a) + real(b), db);
    case Op::FoldYDelta: return mirrored(Op::FoldY, imag(a) + imag(b), db);
    case Op::Linear: return apply(op, da, b, node.operand(2));
    default: return moves_only_signs(op) ? apply(op, da) : slope_of(node) * da;
  }
  // clang-format on
}

}  // namespace

Tangent::Tangent() : NodeMap([this](Value node) { return tangent_of(node, *this); }, Operands::Smooth) {}

Value slope_of(Value function) {
  const Value a = function.operand(0);
  const auto unless_zero = [&](Value slope) { return select(nonzero(a), slope, a.with(0)); };
  // clang-format off
  switch (function.op()) {
    case Op::Sqrt: return unless_zero(0.5 / function);
    case Op::Exp: return function;
    case Op::Log: return unless_zero(1 / a);
    case Op::Sin: return cos(a);
    case Op::Cos: return -sin(a);
    case Op::Tan: return function * function + 1;
    case Op::Cotan: return -(function * function + 1);
    case Op::Power: return unless_zero(function.operand(1) * function / a);
    default: throw std::logic_error("a function has no slope");
  }
  // clang-format on
}

Value mirrored(Op fold, Value side, Value change) {
  return select(less(side, 0), fold == Op::FoldX ? -conj(change) : conj(change), change);
}

bool is_holomorphic(std::span<const Value> nodes) {
  // Whether a node changes with its leaves, with their conjugates, or with both.
  constexpr unsigned kDirect = 1, kConjugate = 2, kBoth = 3;
  using Kinds = graph::NodeMap<unsigned>;
  Kinds kind_of(
      [&](Value node) {
        const Op op = node.op();
        if (!node.varies() || is_stepwise(op)) return 0U;
        if (op == Op::Input) return kDirect;
        unsigned kind = 0;
        for (int index = op == Op::Select ? 1 : 0; index < operands_of(op); ++index)
          kind |= kind_of(node.operand(index));
        if (op == Op::Conj || op == Op::Flip)
          return kind == kDirect || kind == kConjugate ? kind ^ kBoth : kind;
        return kind != 0 && op >= Op::Real && op <= Op::Norm ? kBoth : kind;
      },
      Kinds::Operands::Smooth);
  return std::ranges::all_of(nodes, [&](Value node) { return kind_of(node) <= kDirect; });
}

}  // namespace mandelscope::passes
