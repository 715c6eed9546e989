#include "formula/passes/polynomial.hpp"

namespace mandelscope::passes {
namespace {

using Polynomial = Polynomials::Polynomial;

// A product of more terms than this, or of a higher degree, is taken for an unknown. No line of operations
// has one.
constexpr std::size_t kMostProductTerms = 8192;
constexpr int kMostDegree = 128;

// a + factor b
Polynomial combined(Polynomial a, const Polynomial& b, const mpq_class& factor) {
  for (const auto& [monomial, coefficient] : b) {
    if ((a[monomial] += factor * coefficient) == 0) a.erase(monomial);
  }
  return a;
}

Polynomial polynomial_of(const Decimal& number) {
  if (number.is_zero()) return {};
  const long exponent = number.point() - std::ssize(number.digits());
  mpz_class scale;
  mpz_ui_pow_ui(scale.get_mpz_t(), 10, std::abs(exponent));
  const mpq_class digits(mpz_class(std::string(number.digits()), 10) * (number.is_negative() ? -1 : 1));
  return {{{}, exponent < 0 ? mpq_class(digits / scale) : mpq_class(digits * scale)}};
}

}  // namespace

int Polynomials::degree_of(const Polynomial& polynomial) const {
  int most = 0;
  for (const auto& [monomial, coefficient] : polynomial) {
    int degree = 0;
    for (const auto& [index, power] : monomial) degree += unknowns_[index].degree * power;
    most = std::max(most, degree);
  }
  return most;
}

Polynomial Polynomials::unknown(Unknown meaning) {
  unknowns_.push_back(std::move(meaning));
  return {{{{static_cast<int>(unknowns_.size()) - 1, 1}}, 1}};
}

Polynomials::Parts Polynomials::unknown_parts(graph::Value node) {
  const Unknown part{node.varies() ? 1 : 0};
  return {unknown(part), node.node().is_real ? Polynomial() : unknown(part)};
}

// The square of an absolute value is that of what is inside.
Polynomial Polynomials::product(const Polynomial& a, const Polynomial& b) const {
  Polynomial total;
  for (const auto& [left, left_coefficient] : a) {
    for (const auto& [right, right_coefficient] : b) {
      Monomial monomial = left;
      Polynomial squares{{{}, 1}};
      for (const auto& [index, power] : right) {
        const std::optional<Polynomial>& inside = unknowns_[index].inside;
        if ((monomial[index] += power) < 2 || !inside) continue;
        monomial.erase(index);
        squares = product(squares, product(*inside, *inside));
      }
      const Polynomial term{{monomial, left_coefficient}};
      total = combined(std::move(total),
                       squares.begin()->first.empty() && squares.size() == 1 ? term : product(term, squares),
                       right_coefficient);
    }
  }
  return total;
}

Polynomial Polynomials::absolute(const Polynomial& polynomial) {
  if (polynomial.empty()) return {};
  const auto& [monomial, coefficient] = *polynomial.begin();
  const auto of_unit = [&](const Polynomial& unit) {
    const auto [place, is_new] = absolutes_.try_emplace(unit);
    if (is_new) place->second = unknown({degree_of(unit), unit});
    return place->second;
  };
  if (polynomial.size() > 1)
    return combined({}, of_unit(combined({}, polynomial, 1 / coefficient)), abs(coefficient));
  Polynomial total{{{}, abs(coefficient)}};
  for (const auto& [index, power] : monomial) {
    const Polynomial factor{{{{index, 1}}, 1}};
    for (int count = 0; count < power; ++count)
      total = product(total, unknowns_[index].inside ? factor : of_unit(factor));
  }
  return total;
}

Polynomials::Parts Polynomials::parts_of(graph::Value node) {
  using graph::Op;
  // Longer numbers are unknowns, so that a Julia constant of a million digits takes no time.
  constexpr std::size_t kMostDigits = 40000;
  const Op op = node.op();
  if (op == Op::Constant || op == Op::Parameter) {
    const DecimalComplex& number = node.graph->number_of(node.id);
    const auto length = [](const Decimal& part) { return part.digits().size() + std::abs(part.point()); };
    if (length(number.re) + length(number.im) < kMostDigits)
      return {polynomial_of(number.re), polynomial_of(number.im)};
  }
  if (operands_of(op) == 0) return node.is_absent() ? Parts() : unknown_parts(node);
  const auto [x, y] = parts_(node.operand(0));
  const auto [u, v] = operands_of(op) > 1 ? parts_(node.operand(1)) : Parts{x, y};
  const bool may_multiply =
      (x.size() + y.size()) * (u.size() + v.size()) <= kMostProductTerms &&
      std::max(degree_of(x), degree_of(y)) + std::max(degree_of(u), degree_of(v)) <= kMostDegree;
  const auto negated = [](const Polynomial& a) { return combined({}, a, -1); };
  // clang-format off
  switch (op) {
    case Op::Negate: return {negated(x), negated(y)};
    case Op::Conj: return {x, negated(y)};
    case Op::Flip: return {y, x};
    case Op::Real: return {x, {}};
    case Op::Imag: return {y, {}};
    case Op::FoldX: return {absolute(x), y};
    case Op::FoldY: return {x, absolute(y)};
    case Op::Add: return {combined(x, u, 1), combined(y, v, 1)};
    case Op::Subtract: return {combined(x, u, -1), combined(y, v, -1)};
    default: break;
  }
  // clang-format on
  if (op == Op::Norm && may_multiply) return {combined(product(x, x), product(y, y), 1), {}};
  if (op == Op::Multiply && may_multiply)
    return {combined(product(x, u), product(y, v), -1), combined(product(x, v), product(y, u), 1)};
  if (op == Op::Divide && v.empty() && u.size() == 1 && u.begin()->first.empty())
    return {combined({}, x, 1 / u.begin()->second), combined({}, y, 1 / u.begin()->second)};
  return unknown_parts(node);
}

std::optional<Decimal> decimal_of(const Polynomial& polynomial) {
  if (polynomial.empty()) return Decimal();
  if (polynomial.size() > 1 || !polynomial.begin()->first.empty()) return std::nullopt;
  const mpq_class& number = polynomial.begin()->second;
  // A denominator of only twos and fives divides this power of ten.
  const std::size_t places = mpz_sizeinbase(number.get_den_mpz_t(), 2);
  mpz_class scale;
  mpz_ui_pow_ui(scale.get_mpz_t(), 10, places);
  const mpq_class whole = abs(number) * scale;
  if (whole.get_den() != 1) return std::nullopt;
  const std::string digits = whole.get_num().get_str();
  return Decimal::from_digits(number < 0, digits, std::ssize(digits) - static_cast<long>(places));
}

}  // namespace mandelscope::passes
