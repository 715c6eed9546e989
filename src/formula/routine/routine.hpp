#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <type_traits>
#include <vector>

#include "numeric/decimal.hpp"

// Straight-line arithmetic on real numbers: the last form of a formula, and all that a device has to run.
namespace mandelscope::routine {

// clang-format off
enum class Op : std::uint8_t {
  Constant, Uniform, Input,
  // Of a. Only big numbers are left with Exp to Sinh and Atan2: see formula/routine/series.hpp.
  Negate, Abs, Floor, Sqrt, ExponentOf, PowerOfTwo, Exp, Log, Sin, Cos, Sinh, Not,
  // Of a and b.
  Add, Subtract, Multiply, Divide, Min, Max, CopySign, Atan2, Less, AtMost, Equal, And, Or,
  // Of a, b and c. Reduce is NegMulAdd, but no compiler may rearrange it.
  MulAdd, NegMulAdd, Reduce, Select,
};
// clang-format on

inline constexpr int kOps = static_cast<int>(Op::Select) + 1;

constexpr int operands_of(Op op) {
  return op < Op::Negate ? 0 : op < Op::Add ? 1 : op < Op::MulAdd ? 2 : 3;
}

// A truth is no number: only Not, And, Or, a Select's condition and a flag take one.
constexpr bool gives_truth(Op op) {
  return op == Op::Not || (op >= Op::Less && op <= Op::Or);
}

// What ExponentOf gives for zero, negated. For infinity and NaN it gives one more than this.
template <typename T>
inline constexpr int kExponentBias = std::numeric_limits<T>::max_exponent - 1;
template <typename T>
inline constexpr int kFractionBits = std::numeric_limits<T>::digits - 1;
template <typename T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

// The meaning of each operation, with truths as 1 and 0.
template <typename T>
[[gnu::always_inline]] inline T evaluate(Op op, T a, T b, T c) {
  constexpr T kBias = kExponentBias<T>;
  // clang-format off
  switch (op) {
    case Op::Negate: return -a;
    case Op::Abs: return std::abs(a);
    case Op::Floor: return std::floor(a);
    case Op::Sqrt: return std::sqrt(a);
    case Op::ExponentOf: return static_cast<int>(std::bit_cast<BitsOf<T>>(std::abs(a)) >> kFractionBits<T>) - kBias;
    case Op::PowerOfTwo:
      return std::bit_cast<T>(static_cast<BitsOf<T>>(static_cast<int>(std::min(kBias, std::max(-kBias, a)) + kBias))
                              << kFractionBits<T>);
    case Op::Exp: return std::exp(a);
    case Op::Log: return std::log(a);
    case Op::Sin: return std::sin(a);
    case Op::Cos: return std::cos(a);
    case Op::Sinh: return std::sinh(a);
    case Op::Not: return 1 - a;
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: case Op::And: return a * b;
    case Op::Divide: return a / b;
    case Op::Min: return a < b ? a : b;
    case Op::Max: case Op::Or: return a > b ? a : b;
    case Op::CopySign: return std::copysign(a, b);
    case Op::Atan2: return std::atan2(a, b);
    case Op::Less: return a < b ? 1 : 0;
    case Op::AtMost: return a <= b ? 1 : 0;
    case Op::Equal: return a == b ? 1 : 0;
    case Op::MulAdd: return a * b + c;
    case Op::NegMulAdd: case Op::Reduce: return c - a * b;
    case Op::Select: return a != 0 ? b : c;
    default: return a;
  }
  // clang-format on
}

// Where a routine's inputs and outputs live. Each bank is a list of words.
enum class Bank : std::uint8_t {
  // A word for each sample.
  State,   // what one step leaves to the next
  Own,     // what stays the same along a sample's orbit
  Result,  // what the caller wants to know of a step
  // The same words for all samples that move together.
  View,   // the pixel's size and direction
  Fixed,  // the values of a reference that are the same at every step
  Here,   // the row of a reference's table that a step starts from
  Ahead,  // the row that it leads to
  Skip,
  Flag,  // truths, and only as outputs
};

struct Port {
  Bank bank = Bank::State;
  int index = 0;

  auto operator<=>(const Port&) const = default;
};

// How often a value changes.
enum class Stage : std::uint8_t {
  Constant,
  Uniform,  // known on the host, but left out of a kernel's text, so that a parameter can move freely
  Shared,   // by the samples that move together
  Own,
  State,
};

struct Instruction {
  Op op = Op::Constant;
  Stage stage = Stage::Constant;
  // Earlier instructions. An Input has its port here, and a big number's Uniform the index of its decimal.
  std::array<int, 3> operands{};
  double value = 0;  // up to Stage::Uniform

  Port port() const { return {static_cast<Bank>(operands[0]), operands[1]}; }
  std::span<const int> reads() const { return std::span(operands).first(operands_of(op)); }
};

struct Output {
  Port port;
  int instruction = 0;
};

// It has no unused instruction. All inputs are read before any output is written.
struct Routine {
  std::vector<Instruction> code;
  std::vector<Output> outputs;
  std::vector<Decimal> decimals;

  // The cost, in products of reals.
  double cost() const {
    constexpr double kQuotientCost = 8;
    double sum = 0;
    for (const Instruction& each : code)
      sum += each.op == Op::Divide || each.op == Op::Sqrt ? kQuotientCost : each.op > Op::Input ? 1 : 0;
    return sum;
  }
};

}  // namespace mandelscope::routine
