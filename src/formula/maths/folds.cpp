#include "formula/maths/folds.hpp"

#include <algorithm>

namespace mandelscope::maths {
namespace {

bool is_call_of(const Expr& a, syntax::Function function) {
  return a->op == Op::Call && a->index == static_cast<int>(function);
}

}  // namespace

Expr unfolded(const Expr& a) {
  using syntax::Function;
  if (!reads(a, kZ) || a->op == Op::Name) return a;
  Expr left = unfolded(a->a);
  if (is_call_of(a, Function::Imag)) return whole(0);
  if (is_call_of(a, Function::Real) || is_call_of(a, Function::Conj) || is_call_of(a, Function::Cabs))
    return left;
  // clang-format off
  switch (a->op) {
    case Op::Call: return call(static_cast<Function>(a->index), left);
    case Op::Negate: return -left;
    case Op::Add: return left + unfolded(a->b);
    case Op::Subtract: return left - unfolded(a->b);
    case Op::Multiply: return left * unfolded(a->b);
    case Op::Divide: return left / unfolded(a->b);
    default: return power(left, unfolded(a->b));
  }
  // clang-format on
}

std::vector<Expr> folded_in(const Expr& a) {
  if (!a || !reads(a, kZ)) return {};
  std::vector<Expr> found = folded_in(a->a);
  std::ranges::copy(folded_in(a->b), std::back_inserter(found));
  if (is_call_of(a, syntax::Function::Cabs)) found.push_back(a->a);
  return found;
}

Shape shape_at(const Expr& step, Values values) {
  constexpr double kStride = 1e-7;  // its quotients keep half of a double's digits
  constexpr double kNone = 1e-3;    // of a slope. A power of 1.5 is flat by this measure
  const Complex centre = values[kZ];
  const Complex value = value_of(step, values);
  const auto slope_along = [&](Complex direction) {
    values[kZ] = centre + kStride * direction;
    return (value_of(step, values) - value) / kStride;
  };
  const Complex right = slope_along(1);
  const Complex up = slope_along({0, 1});
  const Complex left = slope_along(-1);
  const Complex down = slope_along({0, -1});
  const double steepest = std::max({std::abs(right), std::abs(up), std::abs(left), std::abs(down)});
  if (steepest < kNone) return Shape::Flat;
  if (std::abs(right + left) + std::abs(up + down) > kNone * steepest) return Shape::Creased;
  return std::abs((std::conj(right) * up).imag()) < kNone * kNone * steepest * steepest ? Shape::Singular
                                                                                        : Shape::Regular;
}

}  // namespace mandelscope::maths
