#include "formula/routine/builder.hpp"

#include <set>
#include <utility>

namespace mandelscope::routine {
namespace {

bool commutes(Op op) {
  return op == Op::Add || op == Op::Multiply || op == Op::Equal || op == Op::And || op == Op::Or;
}

// Whether a double holds the result of that operation on doubles exactly.
bool is_exact(Op op) {
  return op == Op::Negate || op == Op::Abs || op == Op::Floor || op == Op::CopySign || op == Op::Select ||
         gives_truth(op);
}

Real sign_of(Real a) {
  return copysign(1, a);
}

std::optional<Real> simplified_logic(Op op, Real a, Real b) {
  if (op == Op::Not) return a.op() == Op::Not ? std::optional(a.operand(0)) : std::nullopt;
  if (a == b) return a;
  for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (one.op() == Op::Constant) return one.is(0) == (op == Op::And) ? one : other;
  }
  return std::nullopt;
}

std::optional<Real> simplified_select(Real condition, Real a, Real b) {
  if (condition.op() == Op::Constant) return condition.is(0) ? b : a;
  if (a == b) return a;
  if (condition.op() == Op::Not) return select(condition.operand(0), b, a);
  if (a.is_zero() && b.is_zero()) return copysign(0, select(condition, sign_of(a), sign_of(b)));
  return std::nullopt;
}

}  // namespace

Instruction Real::instruction() const {
  return builder->at(id);
}

bool Real::is_zero() const {
  return is(0) || (op() == Op::CopySign && operand(0).is(0));
}

Real Real::with(double constant) const {
  return builder->constant(constant);
}

std::size_t Builder::Key::operator()(const Key& key) const {
  constexpr std::uint64_t kOddMultiplier = 0x9e3779b97f4a7c15;
  std::uint64_t hash = key.bits ^ key.bits >> 32 ^ static_cast<std::uint64_t>(key.op);
  for (const int operand : key.operands) hash = (hash + operand) * kOddMultiplier;
  return hash;
}

Real Builder::intern(const Instruction& instruction) {
  const Key key{instruction.op, instruction.operands,
                instruction.op == Op::Constant ? std::bit_cast<std::uint64_t>(instruction.value) : 0};
  const auto [place, is_new] = known_.try_emplace(key, static_cast<int>(code_.size()));
  if (is_new) code_.push_back(instruction);
  return {this, place->second};
}

Real Builder::constant(double value) {
  return intern({.value = value});
}

Real Builder::uniform(double value) {
  return intern({Op::Uniform, Stage::Uniform, {static_cast<int>(code_.size())}, value});
}

Real Builder::decimal(const Decimal& value, Stage stage) {
  constexpr double kLargestWhole = 0x1p50;
  constexpr std::size_t kDigitsOfADouble = 15;
  const double rounded = value.to_double();
  if (type_ != NumberType::Big) return stage == Stage::Constant ? constant(rounded) : uniform(rounded);
  if (rounded == std::floor(rounded) && std::abs(rounded) < kLargestWhole &&
      value.digits().size() <= kDigitsOfADouble)
    return constant(rounded);
  decimals_.push_back(value);
  return intern({Op::Uniform, Stage::Shared, {static_cast<int>(decimals_.size()) - 1}});
}

Real Builder::input(Port port) {
  const Stage stage = port.bank == Bank::Own   ? Stage::Own
                      : port.bank < Bank::View ? Stage::State
                                               : Stage::Shared;
  return intern({Op::Input, stage, {static_cast<int>(port.bank), port.index}});
}

// A truth that the host knows reaches a device as a number.
Real Builder::as_device_truth(Real truth) {
  return truth.stage() > Stage::Uniform ? truth
                                        : intern({Op::Less, Stage::Shared, {constant(0).id, truth.id}});
}

Real Builder::apply(Op op, Real a, Real b, Real c) {
  if (commutes(op) && a.id > b.id) std::swap(a, b);
  std::array operands{a, b, c};
  Instruction made{op};
  std::array<double, 3> values{};
  for (int index = 0; index < operands_of(op); ++index) {
    made.stage = std::max(made.stage, operands[index].stage());
    values[index] = operands[index].instruction().value;
  }
  if (type_ == NumberType::Big && !is_exact(op)) made.stage = std::max(made.stage, Stage::Shared);
  if (made.stage <= Stage::Uniform) {
    made.value = evaluate(op, values[0], values[1], values[2]);
    if (op == Op::ExponentOf && values[0] == 0) made.value = -exponent_bias();
    if (made.stage == Stage::Constant) return constant(made.value);
  }
  if (const std::optional<Real> simpler = simplified(op, a, b, c)) return *simpler;
  for (int index = 0; index < operands_of(op); ++index) {
    const bool takes_truth = op == Op::And || op == Op::Or || (op == Op::Select && index == 0);
    const bool is_lifted = takes_truth && made.stage > Stage::Uniform;
    made.operands[index] = (is_lifted ? as_device_truth(operands[index]) : operands[index]).id;
  }
  return intern(made);
}

std::optional<Real> Builder::simplified(Op op, Real a, Real b, Real c) {
  if (op == Op::Select) return simplified_select(a, b, c);
  if (op == Op::Not || op == Op::And || op == Op::Or) return simplified_logic(op, a, b);
  if (op == Op::CopySign && b.op() == Op::CopySign) return copysign(a, b.operand(1));
  if ((op == Op::Min || op == Op::Max) && a == b) return a;
  if (operands_of(op) < 3 && (a.is_zero() || (operands_of(op) == 2 && b.is_zero())))
    return with_zero(op, a, b);
  if (op == Op::Negate && a.op() == Op::Negate) return a.operand(0);
  if (op == Op::Abs && (a.op() == Op::Negate || a.op() == Op::Abs)) return abs(a.operand(0));
  if ((op == Op::Multiply || op == Op::Divide) && b.is(1)) return a;
  if (op == Op::Multiply && a.is(1)) return b;
  // Fused, a - a would be the rounding error instead of zero.
  if ((op != Op::Add && op != Op::Subtract) || a == b || type_ == NumberType::Big) return std::nullopt;
  if (op == Op::Subtract) return fused(b, a, true);
  const std::optional<Real> sum = fused(a, b, false);
  return sum ? sum : fused(b, a, false);
}

// A zero whose sign is not known yet is CopySign(0, s). Compilers would fold 0 x to 0, and lose the sign.
std::optional<Real> Builder::with_zero(Op op, Real a, Real b) {
  switch (op) {
    case Op::Negate:
      return copysign(0, -sign_of(a));
    case Op::Abs:
      return constant(0);
    case Op::Floor:
    case Op::Sqrt:
      return a;
    case Op::Subtract:
      return a + -b;
    case Op::Add:
      // The sum is negative only if both are.
      if (a.is_zero() && b.is_zero()) return copysign(0, max(sign_of(a), sign_of(b)));
      // The other may turn out to be a zero too, which matters only where that is free to follow.
      if (std::max(a.stage(), b.stage()) <= Stage::Uniform) return std::nullopt;
      return a.is_zero() ? b : a;
    case Op::Multiply:
    case Op::Divide:
      if (op == Op::Divide && b.is_zero()) return std::nullopt;
      return copysign(0, sign_of(a) * sign_of(b));
    default:
      return std::nullopt;
  }
}

// The term goes into a product, or into a sum of two products such as a part of a complex one.
std::optional<Real> Builder::fused(Real product, Real term, bool is_subtracted) {
  const Op op = product.op();
  if (product.stage() < term.stage() || product.stage() <= Stage::Uniform) return std::nullopt;
  const auto around = [&](Real inner, bool negates) {
    return apply(negates ? Op::NegMulAdd : Op::MulAdd, product.operand(0), product.operand(1), inner);
  };
  if (op == Op::Multiply) return around(term, is_subtracted);
  if ((op != Op::MulAdd && op != Op::NegMulAdd) || product.operand(2).op() != Op::Multiply)
    return std::nullopt;
  const std::optional<Real> inner = fused(product.operand(2), term, is_subtracted);
  if (!inner) return std::nullopt;
  return around(*inner, (op == Op::NegMulAdd) != is_subtracted);
}

std::vector<bool> Builder::reach(const Assignments& outputs, const std::map<int, Port>& given) const {
  std::vector<bool> is_needed(code_.size());
  for (const auto& [port, value] : outputs) is_needed[value.id] = true;
  for (int id = static_cast<int>(code_.size()); id-- > 0;) {
    if (!is_needed[id] || code_[id].stage <= Stage::Uniform || given.contains(id)) continue;
    for (const int operand : code_[id].reads()) is_needed[operand] = true;
  }
  return is_needed;
}

std::vector<Real> Builder::loop_invariants(const Assignments& outputs) {
  std::vector<bool> is_in_loop(code_.size());
  std::vector<Real> invariants;
  for (const auto& [port, value] : outputs) is_in_loop[value.id] = true;
  for (int id = static_cast<int>(code_.size()); id-- > 0;) {
    if (!is_in_loop[id] || code_[id].stage < Stage::Own) continue;
    if (code_[id].stage == Stage::Own && !gives_truth(code_[id].op)) {
      invariants.push_back({this, id});
      continue;
    }
    for (const int operand : code_[id].reads()) is_in_loop[operand] = true;
  }
  return invariants;
}

Routine Builder::routine(Assignments outputs, const std::map<int, Port>& given) {
  for (auto& [port, value] : outputs) {
    if (port.bank == Bank::Flag) value = as_device_truth(value);
  }
  const std::vector<bool> is_needed = reach(outputs, given);
  Routine made{.decimals = decimals_};
  std::vector<int> places(code_.size());
  for (int id = 0; id < std::ssize(code_); ++id) {
    if (!is_needed[id]) continue;
    Instruction kept = code_[id];
    if (const auto port = given.find(id); port != given.end()) {
      kept = {Op::Input, kept.stage, {static_cast<int>(port->second.bank), port->second.index}};
    } else if (kept.stage == Stage::Uniform) {
      kept = {Op::Uniform, Stage::Uniform, {}, kept.value};
    }
    for (int index = 0; index < operands_of(kept.op); ++index)
      kept.operands[index] = places[kept.operands[index]];
    places[id] = static_cast<int>(made.code.size());
    made.code.push_back(kept);
  }
  for (const auto& [port, value] : outputs) made.outputs.push_back({port, places[value.id]});
  return made;
}

Real is_nonzero(Real a) {
  if (a.op() == Op::Select && (a.operand(1).op() == Op::Constant || a.operand(2).op() == Op::Constant)) {
    const Real condition = a.operand(0);
    const Real if_true = is_nonzero(a.operand(1));
    const Real if_false = is_nonzero(a.operand(2));
    if (if_true.is(1)) return either(condition, if_false);
    return either(both(condition, if_true), both(!condition, if_false));
  }
  return a.is_zero() ? a.with(0) : !equal(a, 0);
}

}  // namespace mandelscope::routine
