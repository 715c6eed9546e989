#include "formula/maths/algebra.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "formula/syntax/parser.hpp"

namespace mandelscope::maths {
namespace {

using syntax::Function;

// The product of two such whole numbers fits in 64 bits.
constexpr long kWholeDigits = 9;

Expr joined(Op op, const Expr& a, const Expr& b = nullptr, int index = 0) {
  Node node{op, index, a, b, {}, 1, op == Op::Call || op == Op::Power ? 1 : 0};
  for (const Expr& part : {a, b}) {
    if (!part) continue;
    node.terms += part->terms;
    node.calls += part->calls;
    node.names |= part->names;
  }
  if (node.terms > syntax::kMaxTerms) throw TooLong();
  return std::make_shared<Node>(std::move(node));
}

// The derivative of a call by its argument. Null if there is none.
Expr slope_of_call(const Expr& value) {
  const Expr& a = value->a;
  const Expr one = whole(1);
  const Expr two = whole(2);
  // clang-format off
  switch (static_cast<Function>(value->index)) {
    case Function::Sin: return call(Function::Cos, a);
    case Function::Cos: return -call(Function::Sin, a);
    case Function::Tan: return one / power(call(Function::Cos, a), two);
    case Function::Cotan: return -one / power(call(Function::Sin, a), two);
    case Function::Sinh: return call(Function::Cosh, a);
    case Function::Cosh: return call(Function::Sinh, a);
    case Function::Tanh: return one / power(call(Function::Cosh, a), two);
    case Function::Cotanh: return -one / power(call(Function::Sinh, a), two);
    case Function::Asin: return one / call(Function::Sqrt, one - power(a, two));
    case Function::Atan: return one / (one + power(a, two));
    case Function::Asinh: return one / call(Function::Sqrt, one + power(a, two));
    case Function::Atanh: return one / (one - power(a, two));
    case Function::Exp: return value;
    case Function::Log: return one / a;
    case Function::Sqrt: return one / (two * value);
    default: return nullptr;
  }
  // clang-format on
}

// The value of a call, for the functions that the reader makes.
Complex value_of_call(Function function, Complex a) {
  // clang-format off
  switch (function) {
    case Function::Sin: return std::sin(a);
    case Function::Cos: return std::cos(a);
    case Function::Tan: return std::tan(a);
    case Function::Cotan: return 1.0 / std::tan(a);
    case Function::Sinh: return std::sinh(a);
    case Function::Cosh: return std::cosh(a);
    case Function::Tanh: return std::tanh(a);
    case Function::Cotanh: return 1.0 / std::tanh(a);
    case Function::Asin: return std::asin(a);
    case Function::Atan: return std::atan(a);
    case Function::Asinh: return std::asinh(a);
    case Function::Atanh: return std::atanh(a);
    case Function::Exp: return std::exp(a);
    case Function::Log: return std::log(a);
    case Function::Sqrt: return std::sqrt(a);
    case Function::Cabs: return std::abs(a);
    case Function::Conj: return std::conj(a);
    case Function::Real: return a.real();
    case Function::Imag: return a.imag();
    case Function::Floor: return {std::floor(a.real()), std::floor(a.imag())};
    case Function::Ceil: return {std::ceil(a.real()), std::ceil(a.imag())};
    default: return {std::floor(a.real() + 0.5), std::floor(a.imag() + 0.5)};
  }
  // clang-format on
}

Complex value_of_power(Complex base, Complex exponent) {
  if (base == 0.0) return exponent.real() > 0 ? 0 : std::numeric_limits<double>::infinity();
  const double size = std::abs(exponent.real());
  if (exponent.imag() != 0 || size != std::floor(size) || size > syntax::kMaxWholePower)
    return std::exp(exponent * std::log(base));
  Complex total = 1;
  for (auto left = static_cast<int>(size); left > 0; left /= 2, base *= base) {
    if (left % 2 == 1) total *= base;
  }
  return exponent.real() < 0 ? 1.0 / total : total;
}

// What its value would be if no terms cancelled, which is the scale of its rounding error.
double bulk_of(const Expr& a, const Values& values) {
  switch (a->op) {
    case Op::Negate:
      return bulk_of(a->a, values);
    case Op::Add:
    case Op::Subtract:
      return bulk_of(a->a, values) + bulk_of(a->b, values);
    case Op::Multiply:
      return bulk_of(a->a, values) * bulk_of(a->b, values);
    case Op::Divide:
      return bulk_of(a->a, values) / std::abs(value_of(a->b, values));
    case Op::Power: {
      // The base's bulk, times the slope.
      const double base = std::abs(value_of(a->a, values));
      const double size = std::abs(value_of(a, values));
      return base == 0 ? size : size / base * bulk_of(a->a, values);
    }
    case Op::Call: {
      constexpr double kNudge = 1e-6;  // for a slope with a few digits
      const Complex moved = value_of(a->a, values) * (1 + kNudge);
      const Complex value = value_of(a, values);
      return std::abs(value) +
             std::abs(value_of_call(static_cast<Function>(a->index), moved) - value) / kNudge;
    }
    default:
      break;
  }
  return std::abs(value_of(a, values));
}

// How tightly it holds together when it is spelled.
enum Binding { kSum, kProduct, kSigned, kRaised, kAtom };

std::string spelled(const Expr& a, Binding least) {
  const auto binding = [&](Binding own, const std::string& text) {
    return own < least ? "(" + text + ")" : text;
  };
  switch (a->op) {
    case Op::Number:
      return a->number.text();
    case Op::Name: {
      constexpr std::array kSpellings{"z", "last", "pixel", "(0,1)", "pi", "e"};
      return a->index < kZ ? fmt::format("p{}", a->index + 1) : kSpellings[a->index - kZ];
    }
    case Op::Call:
      return fmt::format("{}({})", name_of(static_cast<Function>(a->index)), spelled(a->a, kSum));
    case Op::Negate:
      return binding(kSigned, "-" + spelled(a->a, kAtom));
    case Op::Add:
    case Op::Subtract:
      return binding(kSum,
                     spelled(a->a, kSum) + (a->op == Op::Add ? " + " : " - ") + spelled(a->b, kProduct));
    case Op::Multiply:
    case Op::Divide:
      return binding(kProduct,
                     spelled(a->a, kProduct) + (a->op == Op::Multiply ? "*" : "/") + spelled(a->b, kRaised));
    case Op::Power:
      break;
  }
  // Fractint's bars give the square with no root taken.
  if (a->a->op == Op::Call && a->a->index == static_cast<int>(Function::Cabs) && whole_in(a->b) == 2)
    return binding(kRaised, "|" + spelled(a->a->a, kAtom) + "|");
  return binding(kRaised, spelled(a->a, kAtom) + "^" + spelled(a->b, kAtom));
}

}  // namespace

Values constant_values() {
  Values values{};
  values[kI] = {0, 1};
  values[kPi] = std::numbers::pi;
  values[kE] = std::numbers::e;
  return values;
}

Expr number(const Decimal& value) {
  return std::make_shared<Node>(Node{.number = value});
}

Expr whole(long long value) {
  const Expr size = number(Decimal::parse(std::to_string(std::abs(value))));
  return value < 0 ? joined(Op::Negate, size) : size;
}

Expr named(int name) {
  return std::make_shared<Node>(Node{.op = Op::Name, .index = name, .names = 1U << name});
}

std::optional<long long> whole_in(const Expr& a) {
  const Node& size = a->op == Op::Negate ? *a->a : *a;
  if (size.op != Op::Number) return std::nullopt;
  if (size.number.is_zero()) return 0;
  const double value = size.number.to_double();
  if (value > std::pow(10.0, kWholeDigits) || std::ssize(size.number.digits()) > kWholeDigits || value < 1 ||
      value != std::floor(value))
    return std::nullopt;
  return static_cast<long long>(a->op == Op::Negate ? -value : value);
}

Expr call(Function function, const Expr& a) {
  if (function == Function::Sqrt && whole_in(a) == 1) return a;
  return joined(Op::Call, a, nullptr, static_cast<int>(function));
}

Expr operator-(const Expr& a) {
  if (whole_in(a) == 0) return a;
  return a->op == Op::Negate ? a->a : joined(Op::Negate, a);
}

Expr operator+(const Expr& a, const Expr& b) {
  const auto left = whole_in(a);
  const auto right = whole_in(b);
  if (left && right) return whole(*left + *right);
  if (left == 0 || right == 0) return left == 0 ? b : a;
  return b->op == Op::Negate ? joined(Op::Subtract, a, b->a) : joined(Op::Add, a, b);
}

Expr operator-(const Expr& a, const Expr& b) {
  return b->op == Op::Negate || whole_in(a) == 0 || whole_in(b) ? a + -b : joined(Op::Subtract, a, b);
}

Expr operator*(const Expr& a, const Expr& b) {
  const auto left = whole_in(a);
  const auto right = whole_in(b);
  if (left && right) return whole(*left * *right);
  if (left == 0 || right == 1) return a;
  if (right == 0 || left == 1) return b;
  if (left == -1 || right == -1) return left == -1 ? -b : -a;
  if (left && b->op == Op::Multiply && whole_in(b->a)) return (a * b->a) * b->b;
  return joined(Op::Multiply, a, b);
}

Expr operator/(const Expr& a, const Expr& b) {
  const auto left = whole_in(a);
  const auto right = whole_in(b);
  if (right != 0 && (left == 0 || right == 1)) return a;
  if (left && right && *right != 0 && *left % *right == 0) return whole(*left / *right);
  if (a->op == Op::Negate && b->op == Op::Negate) return a->a / b->a;
  return joined(Op::Divide, a, b);
}

Expr power(const Expr& a, const Expr& b) {
  if (whole_in(b) == 0) return whole(1);
  if (whole_in(b) == 1 || whole_in(a) == 1) return a;
  if (a->op == Op::Name && a->index == kE) return call(Function::Exp, b);
  return joined(Op::Power, a, b);
}

Expr derivative(const Expr& a) {
  if (!reads(a, kZ)) return whole(0);
  if (a->op == Op::Name) return whole(1);
  const Expr da = derivative(a->a);
  const Expr db = a->b ? derivative(a->b) : da;
  if (!da || !db) return nullptr;
  switch (a->op) {
    case Op::Negate:
      return -da;
    case Op::Add:
      return da + db;
    case Op::Subtract:
      return da - db;
    case Op::Multiply:
      return da * a->b + a->a * db;
    case Op::Divide:
      return reads(a->b, kZ) ? (da * a->b - a->a * db) / power(a->b, whole(2)) : da / a->b;
    case Op::Power:
      if (!reads(a->b, kZ)) return a->b * power(a->a, a->b - whole(1)) * da;
      return a * (db * call(Function::Log, a->a) + a->b * da / a->a);
    default:
      break;
  }
  const Expr slope = slope_of_call(a);
  return slope ? da * slope : nullptr;
}

Complex value_of(const Expr& a, const Values& values) {
  if (a->op == Op::Number) return a->number.to_double();
  if (a->op == Op::Name) return values[a->index];
  const Complex left = value_of(a->a, values);
  if (a->op == Op::Call) return value_of_call(static_cast<Function>(a->index), left);
  if (a->op == Op::Negate) return Complex() - left;
  const Complex right = value_of(a->b, values);
  // clang-format off
  switch (a->op) {
    case Op::Add: return left + right;
    case Op::Subtract: return left - right;
    case Op::Multiply: return left * right;
    case Op::Divide: return left / right;
    default: return value_of_power(left, right);
  }
  // clang-format on
}

bool vanishes(const Expr& a, const Values& values) {
  constexpr double kRounding = 1e-13;  // some hundreds of roundings of a double
  const double size = std::abs(value_of(a, values));
  return size == 0 || (std::isfinite(size) && size <= kRounding * bulk_of(a, values));
}

std::string spelling_of(const Expr& a) {
  return spelled(a, kSum);
}

}  // namespace mandelscope::maths
