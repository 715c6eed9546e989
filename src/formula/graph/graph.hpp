#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "numeric/decimal.hpp"

// A formula as a graph of complex operations. Every way to write a formula ends here, and every pass starts
// here.
namespace mandelscope::graph {

// A truth is 1 or 0, and a condition holds if its real part is not zero.
// clang-format off
enum class Op : std::uint8_t {
  // Leaves. Zero is a term that a pass knows to be absent. Stored is a reference orbit's value of another node.
  Zero, Constant, Parameter, Pi, Input, Stored,
  // Of a, and exact. Flip swaps the parts, and a fold takes the absolute value of one.
  Negate, Conj, Flip, Real, Imag, FoldX, FoldY,
  // Of a. Norm is the square of the modulus, and Log gives 0 for 0.
  Norm, Sqrt, Exp, Log, Sin, Cos, Tan, Cotan,
  // Of a small a, for perturbation: e^a - 1 - a, log(1 + a) - a, sin a - a and cos a - 1.
  ExpTail, LogTail, SinTail, CosTail,
  // Of a, and with no derivative. Exponent is floor(log2) of the larger part, and Log2Size about log2 |a|.
  Floor, Nonzero, Exponent, Log2Size, PowerOfTwo,
  // Of the real parts of a and b, and with no derivative.
  Less, AtMost, Equal, Max,
  // Of a and b. Power has a b that is the same for all samples, and gives 0 for an a of 0.
  Add, Subtract, Multiply, Divide, Power,
  // How a square or a fold changes as its operand goes from a to a + b, with no cancellation.
  SquareDelta, FoldXDelta, FoldYDelta,
  // Select is b if a holds, and otherwise c. Refine is the same, where b is a more accurate form of c.
  Select, Refine,
  Linear,  // b times the real part of a, plus c times its imaginary part
};
// clang-format on

constexpr int operands_of(Op op) {
  return op < Op::Negate ? 0 : op < Op::Less ? 1 : op < Op::Select ? 2 : 3;
}
constexpr bool moves_only_signs(Op op) {
  return op >= Op::Negate && op <= Op::FoldY;
}
constexpr bool is_stepwise(Op op) {
  return op >= Op::Floor && op <= Op::Max;
}

// What a value depends on. A parameter is the same for all samples, but is no part of a kernel's text.
enum class Stage : std::uint8_t { Constant, Parameter, Point, State };

struct Node {
  Op op = Op::Zero;
  Stage stage = Stage::Constant;
  bool is_real = true;
  // Earlier nodes. A leaf has here its number's index, the node that it stores, or a serial number.
  std::array<int, 3> operands{};

  std::span<const int> reads() const { return std::span(operands).first(operands_of(op)); }
};

class Graph;

// A node of a graph. Arithmetic on it adds to the graph.
struct Value {
  Graph* graph = nullptr;
  int id = 0;

  Node node() const;
  Op op() const { return node().op; }
  Stage stage() const { return node().stage; }
  Value operand(int index) const { return {graph, node().operands[index]}; }
  bool is_absent() const { return op() == Op::Zero; }
  bool varies() const { return stage() > Stage::Parameter; }
  // Leaves of the same graph.
  Value with(double re, double im = 0) const;
  Value absent() const { return {graph, 0}; }
  bool operator==(const Value&) const = default;
};

// Equal nodes are made once. Nothing is computed here, so constants keep all their digits.
class Graph {
 public:
  Graph() : nodes_(1) {}

  Value at(int id) { return {this, id}; }
  std::vector<Value> at(std::span<const int> ids);
  const Node& node(int id) const { return nodes_[id]; }
  const DecimalComplex& number_of(int leaf) const { return numbers_[nodes_[leaf].operands[0]]; }

  Value constant(const DecimalComplex& value);
  // A constant with the exact value of those doubles.
  Value constant(double re, double im = 0);
  Value parameter(const DecimalComplex& value);
  Value pi() { return intern({Op::Pi}); }
  // A new leaf, whose meaning its maker keeps.
  Value input(Stage stage, bool is_real = false);
  Value stored(Value exact) {
    return intern({Op::Stored, std::max(exact.stage(), Stage::Point), exact.node().is_real, {exact.id}});
  }
  Value apply(Op op, Value a, Value b = {}, Value c = {});

  // The nodes that those depend on, themselves too, in rising order.
  std::vector<int> reach(std::vector<int> roots) const;

 private:
  Value intern(const Node& node);
  std::optional<Value> simplified(Op op, Value a, Value b, Value c);

  std::vector<Node> nodes_;
  std::vector<DecimalComplex> numbers_;
  std::map<std::pair<Op, std::array<int, 3>>, int> known_;
  std::map<std::string, int> constants_;
  std::map<std::pair<double, double>, int> doubles_;
};

#define MANDELSCOPE_BINARY(name, op)     \
  inline Value name(Value a, Value b) {  \
    return a.graph->apply(Op::op, a, b); \
  }                                      \
  inline Value name(Value a, double b) { \
    return name(a, a.with(b));           \
  }                                      \
  inline Value name(double a, Value b) { \
    return name(b.with(a), b);           \
  }
#define MANDELSCOPE_UNARY(name, op)   \
  inline Value name(Value a) {        \
    return a.graph->apply(Op::op, a); \
  }
// clang-format off
MANDELSCOPE_BINARY(operator+, Add) MANDELSCOPE_BINARY(operator-, Subtract)
MANDELSCOPE_BINARY(operator*, Multiply) MANDELSCOPE_BINARY(operator/, Divide)
MANDELSCOPE_BINARY(less, Less) MANDELSCOPE_BINARY(at_most, AtMost) MANDELSCOPE_BINARY(equal, Equal)
MANDELSCOPE_BINARY(max, Max)
MANDELSCOPE_UNARY(operator-, Negate) MANDELSCOPE_UNARY(conj, Conj) MANDELSCOPE_UNARY(flip, Flip)
MANDELSCOPE_UNARY(real, Real) MANDELSCOPE_UNARY(imag, Imag) MANDELSCOPE_UNARY(fold_x, FoldX)
MANDELSCOPE_UNARY(fold_y, FoldY) MANDELSCOPE_UNARY(norm, Norm) MANDELSCOPE_UNARY(sqrt, Sqrt)
MANDELSCOPE_UNARY(exp, Exp) MANDELSCOPE_UNARY(log, Log) MANDELSCOPE_UNARY(sin, Sin) MANDELSCOPE_UNARY(cos, Cos)
MANDELSCOPE_UNARY(floor, Floor) MANDELSCOPE_UNARY(nonzero, Nonzero) MANDELSCOPE_UNARY(exponent, Exponent)
#undef MANDELSCOPE_UNARY
#undef MANDELSCOPE_BINARY

inline Value apply(Op op, Value a, Value b = {}, Value c = {}) {
  return a.graph->apply(op, a, b, c);
}
// clang-format on

inline Value select(Value condition, Value if_true, Value if_false) {
  return apply(Op::Select, condition, if_true, if_false);
}
inline Value min(Value a, Value b) {
  return -max(-a, -b);
}
inline Value times_i(Value a) {
  return flip(conj(a));
}
inline Value over_i(Value a) {
  return conj(flip(a));
}

// 1 if a holds, and otherwise 0.
Value truth(Value a);
inline Value both(Value a, Value b) {
  return select(a, truth(b), a.with(0));
}
inline Value either(Value a, Value b) {
  return select(a, a.with(1), truth(b));
}
inline Value negation(Value a) {
  return select(a, a.with(0), a.with(1));
}

// The same operation on other operands.
Value rebuilt(Value node, const std::function<Value(Value)>& operand_for);

// Gives each node a T by a rule, which finds the Ts of the node's operands ready. It takes no recursion,
// since a formula may be a long chain.
template <typename T>
class NodeMap {
 public:
  // `Smooth` leaves out conditions and the operands of stepwise operations, which no derivative goes through.
  enum class Operands { All, Smooth };

  explicit NodeMap(std::function<T(Value)> rule, Operands operands = Operands::All)
      : rule_(std::move(rule)), operands_(operands) {}
  NodeMap(const NodeMap&) = delete;
  NodeMap& operator=(const NodeMap&) = delete;

  // The rule is not asked about that node.
  void set(Value node, T value) { known_.insert_or_assign(node.id, std::move(value)); }

  T operator()(Value root) {
    if (const auto found = known_.find(root.id); found != known_.end()) return found->second;
    std::map<int, bool> missing;
    for (std::vector<int> open{root.id}; !open.empty();) {
      const int id = open.back();
      open.pop_back();
      if (known_.contains(id) || !missing.try_emplace(id).second) continue;
      const Node& node = root.graph->node(id);
      std::span<const int> reads = node.reads();
      if (operands_ == Operands::Smooth && is_stepwise(node.op)) continue;
      if (operands_ == Operands::Smooth && (node.op == Op::Select || node.op == Op::Refine))
        reads = reads.subspan(1);
      open.insert(open.end(), reads.begin(), reads.end());
    }
    for (const auto& each : missing) {
      if (!known_.contains(each.first)) known_.emplace(each.first, rule_({root.graph, each.first}));
    }
    return known_.at(root.id);
  }

 private:
  std::function<T(Value)> rule_;
  Operands operands_;
  std::unordered_map<int, T> known_;
};

// Copies expressions with some of their nodes replaced: those given to `set`.
class Substitution : public NodeMap<Value> {
 public:
  Substitution() : NodeMap([this](Value node) { return rebuilt(node, std::ref(*this)); }) {}
};

}  // namespace mandelscope::graph
