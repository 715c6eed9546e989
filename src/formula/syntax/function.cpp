#include "formula/syntax/function.hpp"

#include <algorithm>
#include <cctype>

namespace mandelscope::syntax {
namespace {

constexpr auto kFunctionNames = std::to_array<std::string_view>(
    {"sin",  "cos",   "tan",   "cotan", "sinh", "cosh",  "tanh", "cotanh", "cosxx", "asin",  "acos",
     "atan", "asinh", "acosh", "atanh", "exp",  "log",   "sqr",  "sqrt",   "recip", "ident", "abs",
     "cabs", "conj",  "flip",  "real",  "imag", "floor", "ceil", "trunc",  "round", "zero",  "one"});
static_assert(kFunctionNames.size() == static_cast<std::size_t>(Function::One) + 1);

}  // namespace

std::span<const std::string_view> function_names() {
  return kFunctionNames;
}

std::string_view name_of(Function function) {
  return kFunctionNames[static_cast<std::size_t>(function)];
}

std::optional<Function> function_named(std::string_view name) {
  const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  for (std::size_t index = 0; index < kFunctionNames.size(); ++index) {
    if (std::ranges::equal(name, kFunctionNames[index], {}, lower)) return static_cast<Function>(index);
  }
  return std::nullopt;
}

}  // namespace mandelscope::syntax
