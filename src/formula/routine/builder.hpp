#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "formula/routine/routine.hpp"

namespace mandelscope::routine {

class Builder;

// A number or a truth under construction. Arithmetic on it adds instructions to its builder.
struct Real {
  Builder* builder = nullptr;
  int id = 0;

  Instruction instruction() const;
  Op op() const { return instruction().op; }
  Stage stage() const { return instruction().stage; }
  Real operand(int index) const { return {builder, instruction().operands[index]}; }
  bool is(double constant) const { return op() == Op::Constant && instruction().value == constant; }
  // Whether it is known to be zero, of whichever sign.
  bool is_zero() const;
  // A constant of the same builder.
  Real with(double constant) const;
  bool operator==(const Real&) const = default;
};

enum class NumberType { Float, Double, Big };

using Assignments = std::vector<std::pair<Port, Real>>;

// Builds routines. Equal instructions are made once, what is known early is computed at once, and sums are
// fused with products. A zero keeps its sign, which chooses the branch of a root or a logarithm.
class Builder {
 public:
  explicit Builder(NumberType type) : type_(type) {}
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;

  NumberType type() const { return type_; }
  int exponent_bias() const {
    return type_ == NumberType::Float ? kExponentBias<float> : kExponentBias<double>;
  }

  Real constant(double value);
  Real uniform(double value);
  // Big numbers keep all of its digits.
  Real decimal(const Decimal& value, Stage stage);
  Real input(Port port);
  Real apply(Op op, Real a, Real b = {}, Real c = {});
  const Instruction& at(int id) const { return code_[id]; }

  // The numbers that those outputs need at every step, and that do not change along an orbit.
  std::vector<Real> loop_invariants(const Assignments& outputs);
  // Only what the outputs need. Each instruction of `given` is read from its port instead of being computed.
  Routine routine(Assignments outputs, const std::map<int, Port>& given = {});

 private:
  struct Key {
    Op op;
    std::array<int, 3> operands;
    std::uint64_t bits;

    bool operator==(const Key&) const = default;
    std::size_t operator()(const Key& key) const;
  };

  Real intern(const Instruction& instruction);
  Real as_device_truth(Real truth);
  std::optional<Real> simplified(Op op, Real a, Real b, Real c);
  std::optional<Real> with_zero(Op op, Real a, Real b);
  std::optional<Real> fused(Real product, Real term, bool is_subtracted);
  std::vector<bool> reach(const Assignments& outputs, const std::map<int, Port>& given) const;

  NumberType type_;
  std::vector<Instruction> code_;
  std::vector<Decimal> decimals_;
  std::unordered_map<Key, int, Key> known_;
};

#define MANDELSCOPE_BINARY(name, op)       \
  inline Real name(Real a, Real b) {       \
    return a.builder->apply(Op::op, a, b); \
  }                                        \
  inline Real name(Real a, double b) {     \
    return name(a, a.with(b));             \
  }                                        \
  inline Real name(double a, Real b) {     \
    return name(b.with(a), b);             \
  }
#define MANDELSCOPE_UNARY(name, op)     \
  inline Real name(Real a) {            \
    return a.builder->apply(Op::op, a); \
  }
// clang-format off
MANDELSCOPE_BINARY(operator+, Add) MANDELSCOPE_BINARY(operator-, Subtract)
MANDELSCOPE_BINARY(operator*, Multiply) MANDELSCOPE_BINARY(operator/, Divide)
MANDELSCOPE_BINARY(min, Min) MANDELSCOPE_BINARY(max, Max) MANDELSCOPE_BINARY(copysign, CopySign)
MANDELSCOPE_BINARY(less, Less) MANDELSCOPE_BINARY(at_most, AtMost) MANDELSCOPE_BINARY(equal, Equal)
MANDELSCOPE_BINARY(both, And) MANDELSCOPE_BINARY(either, Or)
MANDELSCOPE_UNARY(operator-, Negate) MANDELSCOPE_UNARY(operator!, Not) MANDELSCOPE_UNARY(abs, Abs)
MANDELSCOPE_UNARY(floor, Floor) MANDELSCOPE_UNARY(sqrt, Sqrt)
MANDELSCOPE_UNARY(exponent_of, ExponentOf) MANDELSCOPE_UNARY(power_of_two, PowerOfTwo)
#undef MANDELSCOPE_UNARY
#undef MANDELSCOPE_BINARY

// A device can skip the branch that is not taken, if the condition was made before it.
inline Real select(Real condition, Real if_true, Real if_false) {
  return condition.builder->apply(Op::Select, condition, if_true, if_false);
}
// clang-format on

inline Real clamp(Real a, double least, double most) {
  return min(max(a, least), most);
}

// These convert a truth to 1 or 0, and a number to whether it is not zero.
inline Real number_of(Real truth) {
  return select(truth, truth.with(1), truth.with(0));
}
Real is_nonzero(Real a);

// Tests a number by its bits, since a comparison with NaN is not reliable on every driver.
inline Real is_finite(Real a) {
  return at_most(exponent_of(a), a.builder->exponent_bias());
}

}  // namespace mandelscope::routine
