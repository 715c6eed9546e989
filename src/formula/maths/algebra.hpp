#pragma once

#include <array>
#include <complex>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "formula/syntax/function.hpp"

namespace mandelscope::maths {

using Complex = std::complex<double>;

// The names that have a value. The parameters come first.
enum Name { kZ = syntax::kParameters, kLast, kC, kI, kPi, kE, kNames };
using Values = std::array<Complex, kNames>;

// Values with the constants, and 0 for the rest.
Values constant_values();

enum class Op { Number, Name, Call, Negate, Add, Subtract, Multiply, Divide, Power };

struct Node;
// An expression. It never changes, so its parts are shared.
using Expr = std::shared_ptr<const Node>;

struct Node {
  Op op = Op::Number;
  int index = 0;  // of a Name or a Function
  Expr a;
  Expr b;
  Decimal number;  // never negative

  // These are of all of it, written out.
  int terms = 1;
  int calls = 0;       // with powers
  unsigned names = 0;  // a bit for each
};

// Thrown by whatever would make an expression of more terms than a formula may have.
struct TooLong : std::length_error {
  TooLong() : std::length_error("the expression is too long") {}
};

Expr number(const Decimal& value);
Expr whole(long long value);
Expr named(int name);
// These drop zeros and ones, and work out small whole numbers. Nothing is ever rounded.
Expr call(syntax::Function function, const Expr& a);
Expr operator-(const Expr& a);
Expr operator+(const Expr& a, const Expr& b);
Expr operator-(const Expr& a, const Expr& b);
Expr operator*(const Expr& a, const Expr& b);
Expr operator/(const Expr& a, const Expr& b);
Expr power(const Expr& a, const Expr& b);

inline bool reads(const Expr& a, int name) {
  return (a->names >> name & 1) != 0;
}
// If it is a small whole number.
std::optional<long long> whole_in(const Expr& a);
// The derivative by z. Null if it has no complex derivative.
Expr derivative(const Expr& a);

Complex value_of(const Expr& a, const Values& values);
// Whether its value is zero but for rounding.
bool vanishes(const Expr& a, const Values& values);

// The expression in Fractint's language.
std::string spelling_of(const Expr& a);

}  // namespace mandelscope::maths
