#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "numeric/decimal.hpp"

namespace mandelscope::syntax {

enum class Function {
  Sin,
  Cos,
  Tan,
  Cotan,
  Sinh,
  Cosh,
  Tanh,
  Cotanh,
  Cosxx,
  Asin,
  Acos,
  Atan,
  Asinh,
  Acosh,
  Atanh,
  Exp,
  Log,
  Sqr,
  Sqrt,
  Recip,
  Ident,
  Abs,
  Cabs,
  Conj,
  Flip,
  Real,
  Imag,
  Floor,
  Ceil,
  Trunc,
  Round,
  Zero,
  One,
};

// In the order of Function, in lower case.
std::span<const std::string_view> function_names();
std::string_view name_of(Function function);
// In any case.
std::optional<Function> function_named(std::string_view name);

inline constexpr int kParameters = 5;
inline constexpr int kVariableFunctions = 4;

// What a formula leaves to its user: p1 to p5 and fn1 to fn4. The defaults are Fractint's.
struct Arguments {
  std::array<DecimalComplex, kParameters> parameters{};
  std::array<Function, kVariableFunctions> functions{Function::Sin, Function::Sqr, Function::Sinh,
                                                     Function::Cosh};

  bool operator==(const Arguments&) const = default;
};

}  // namespace mandelscope::syntax
