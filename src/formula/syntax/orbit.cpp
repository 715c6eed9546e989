#include "formula/syntax/orbit.hpp"

#include "formula/syntax/parser.hpp"
#include "formula/syntax/random.hpp"

namespace mandelscope::syntax {
namespace {

using Number = BigComplex;

BigFloat of(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), BigFloat a) {
  function(a.get(), a.get(), MPFR_RNDN);
  return a;
}

// An angle so large has lost its direction, and reducing it could take hours.
BigFloat of_angle(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), const BigFloat& a) {
  return of(function,
            mpfr_regular_p(a.get()) && mpfr_get_exp(a.get()) > a.bits() ? BigFloat(0.0, a.bits()) : a);
}

BigFloat like(const BigFloat& other, double value) {
  return {value, other.bits()};
}
BigFloat negative(const BigFloat& a) {
  return of(mpfr_neg, a);
}
bool is_zero(const BigFloat& a) {
  return mpfr_zero_p(a.get());
}
Number real_only(const BigFloat& a) {
  return {a, like(a, 0)};
}
Number shifted(const Number& a, double by) {
  return {a.re + like(a.re, by), a.im};
}
Number negative(const Number& a) {
  return {negative(a.re), negative(a.im)};
}
Number sum(const Number& a, const Number& b) {
  return {a.re + b.re, a.im + b.im};
}
Number times_i(const Number& a) {
  return {negative(a.im), a.re};
}
Number over_i(const Number& a) {
  return {a.im, negative(a.re)};
}
BigFloat norm(const Number& a) {
  return a.re * a.re + a.im * a.im;
}

Number product(const Number& a, const Number& b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

Number quotient(const Number& a, const Number& b) {
  return {is_zero(b.im) ? a.re / b.re : (a.re * b.re + a.im * b.im) / norm(b),
          (a.im * b.re - a.re * b.im) / norm(b)};
}

Number reciprocal(const Number& a) {
  return quotient(real_only(like(a.re, 1)), a);
}

BigFloat angle_of(const Number& a) {
  BigFloat angle = a.re;
  mpfr_atan2(angle.get(), a.im.get(), a.re.get(), MPFR_RNDN);
  return angle;
}

Number logarithm(const Number& a) {
  if (is_zero(a.re) && is_zero(a.im)) return real_only(like(a.re, 0));
  const BigFloat angle = angle_of(a);
  return {of(mpfr_log, norm(a)) * like(a.re, 0.5), is_zero(angle) ? like(angle, 0) : angle};
}

Number from_polar(const BigFloat& size, const BigFloat& angle) {
  return {size * of_angle(mpfr_cos, angle), size * of_angle(mpfr_sin, angle)};
}

Number exponential(const Number& a) {
  return from_polar(of(mpfr_exp, a.re), is_zero(a.im) ? like(a.im, 0) : a.im);
}

Number root(const Number& a) {
  if (!is_zero(a.im)) return from_polar(of(mpfr_sqrt, of(mpfr_sqrt, norm(a))), angle_of(a) * like(a.re, 0.5));
  if (mpfr_sgn(a.re.get()) >= 0) return {of(mpfr_sqrt, a.re), a.im};
  const BigFloat size = of(mpfr_sqrt, negative(a.re));
  return {like(size, 0), mpfr_signbit(a.im.get()) ? negative(size) : size};
}

Number sine(const Number& a) {
  return {of_angle(mpfr_sin, a.re) * of(mpfr_cosh, a.im), of_angle(mpfr_cos, a.re) * of(mpfr_sinh, a.im)};
}

Number cosine(const Number& a) {
  return {of_angle(mpfr_cos, a.re) * of(mpfr_cosh, a.im),
          negative(of_angle(mpfr_sin, a.re) * of(mpfr_sinh, a.im))};
}

// By tan(x + iy) = (tan x + i tanh y) / (1 - i tan x tanh y), which does not overflow.
Number tangent(const Number& a) {
  const Number parts{of_angle(mpfr_tan, a.re), of(mpfr_tanh, a.im)};
  return quotient(parts, {like(a.re, 1), negative(parts.re * parts.im)});
}

Number power_of(const Number& base, const Number& exponent) {
  const double size = std::abs(exponent.re.to_double());
  if (is_zero(base.re) && is_zero(base.im)) return real_only(like(base.re, 0));
  if (!is_zero(exponent.im) || size != std::floor(size) || size == 0 || size > kMaxWholePower)
    return exponential(product(logarithm(base), exponent));
  Number factor = mpfr_sgn(exponent.re.get()) < 0 ? reciprocal(base) : base;
  std::optional<Number> total;
  for (auto left = static_cast<int>(size); left > 0; left /= 2, factor = product(factor, factor)) {
    if (left % 2 == 1) total = total ? product(*total, factor) : factor;
  }
  return *total;
}

Number area_function(const Number& a, double term) {
  return logarithm(sum(a, root(shifted(product(a, a), term))));
}

Number area_tangent(const Number& a) {
  const Number below = shifted(negative(a), 1);
  Number ratio = quotient(shifted(a, 1), below);
  if (is_zero(a.im))
    ratio.im = a.im * below.re;  // the sign of a real division, which picks the side of the cut
  return product(logarithm(ratio), real_only(like(a.re, 0.5)));
}

Number function_of(Function function, const Number& a) {
  const auto by_parts = [&](auto of_part, double shift = 0) {
    return Number(of(of_part, shift == 0 ? a.re : a.re + like(a.re, shift)),
                  of(of_part, shift == 0 ? a.im : a.im + like(a.im, shift)));
  };
  // clang-format off
  switch (function) {
    case Function::Sin: return sine(a);
    case Function::Cos: return cosine(a);
    case Function::Tan: return tangent(a);
    case Function::Cotan: return reciprocal(tangent(a));
    case Function::Sinh: return over_i(sine(times_i(a)));
    case Function::Cosh: return cosine(times_i(a));
    case Function::Tanh: return over_i(tangent(times_i(a)));
    case Function::Cotanh: return times_i(reciprocal(tangent(times_i(a))));
    case Function::Cosxx: return function_of(Function::Conj, cosine(a));
    case Function::Asin: return over_i(logarithm(sum(root(shifted(negative(product(a, a)), 1)), times_i(a))));
    case Function::Acos: return over_i(area_function(a, -1));
    case Function::Atan: return times_i(area_tangent({a.im, like(a.re, 0) - a.re}));
    case Function::Asinh: return area_function(a, 1);
    case Function::Acosh: return area_function(a, -1);
    case Function::Atanh: return area_tangent(a);
    case Function::Exp: return exponential(a);
    case Function::Log: return logarithm(a);
    case Function::Sqr: return product(a, a);
    case Function::Sqrt: return root(a);
    case Function::Recip: return reciprocal(a);
    case Function::Ident: return a;
    case Function::Abs: return by_parts(mpfr_abs);
    case Function::Cabs: return real_only(of(mpfr_sqrt, norm(a)));
    case Function::Conj: return {a.re, negative(a.im)};
    case Function::Flip: return {a.im, a.re};
    case Function::Real: return real_only(a.re);
    case Function::Imag: return real_only(a.im);
    case Function::Floor: return by_parts(mpfr_rint_floor);
    case Function::Ceil: return by_parts(mpfr_rint_ceil);
    case Function::Trunc: return by_parts(mpfr_rint_trunc);
    case Function::Round: return by_parts(mpfr_rint_floor, 0.5);
    case Function::Zero: return real_only(like(a.re, 0));
    case Function::One: return real_only(like(a.re, 1));
  }
  // clang-format on
  return a;
}

Number operation_on(Term::Kind kind, const Number& a, const Number& b) {
  const auto truth = [&](bool holds) { return real_only(like(a.re, holds ? 1 : 0)); };
  // clang-format off
  switch (kind) {
    case Term::Kind::Power: return power_of(a, b);
    case Term::Kind::Multiply: return product(a, b);
    case Term::Kind::Divide: return quotient(a, b);
    case Term::Kind::Add: return sum(a, b);
    case Term::Kind::Subtract: return {a.re - b.re, a.im - b.im};
    case Term::Kind::Less: return truth(mpfr_less_p(a.re.get(), b.re.get()));
    case Term::Kind::AtMost: return truth(mpfr_lessequal_p(a.re.get(), b.re.get()));
    case Term::Kind::Greater: return truth(mpfr_greater_p(a.re.get(), b.re.get()));
    case Term::Kind::AtLeast: return truth(mpfr_greaterequal_p(a.re.get(), b.re.get()));
    case Term::Kind::Equal: return truth(mpfr_equal_p(a.re.get(), b.re.get()));
    case Term::Kind::Unequal: return truth(!mpfr_equal_p(a.re.get(), b.re.get()));
    case Term::Kind::And: return truth(!is_zero(a.re) && !is_zero(b.re));
    default: return truth(!is_zero(a.re) || !is_zero(b.re));
  }
  // clang-format on
}

}  // namespace

Orbit::Orbit(const Tree& tree, const Situation& situation, const BigComplex& point,
             std::complex<double> place)
    : tree_(&tree), situation_(situation), bits_(point.re.bits()), values_(tree.variables.size(), number(0)) {
  for (int index = 0; index < kParameters; ++index)
    values_[kP1 + index] = {situation.arguments.parameters[index], bits_};
  values_[kPixel] = point;
  values_[kPi] = real_only(angle_of(number(-1)));
  values_[kE] = exponential(number(1));
  values_[kMaxit] = number(situation.maxit);
  values_[kIsmand] = number(situation.julia ? 0 : 1);
  values_[kWhitesq] = number(std::abs(std::fmod(place.real() + place.imag(), 2)));
  values_[kScrnpix] = number(place);
  values_[kScrnmax] = number(situation.scrnmax);
  values_[kCenter] = number(situation.center);
  values_[kMagxmag] = number(situation.magxmag);
  values_[kRotskew] = number(situation.rotskew);
  set_seed(seed_from<double>(place.real(), place.imag()));
  if (situation.julia) values_[tree.reads[kIsmand] ? kP1 : kPixel] = {*situation.julia, bits_};
  run(tree.start);
  if (situation.julia && !tree.reads[kIsmand]) values_[kZ] = point;
}

Number Orbit::number(std::complex<double> value) const {
  return {BigFloat(value.real(), bits_), BigFloat(value.imag(), bits_)};
}

bool Orbit::pass() {
  if (tree_->reads[kRand]) set_seed(next_seed(seed_));
  run(tree_->loop);
  ++passes_;
  for (const BigFloat* part : {&exact_z().re, &exact_z().im}) {
    if (mpfr_regular_p(part->get()) && mpfr_get_exp(part->get()) > kLog2Endless) last_ = 0;
  }
  return last_ != 0 && (static_cast<double>(passes_) < situation_.maxit || !tree_->reads[kInside]);
}

double Orbit::value_with(double smooth) const {
  if (tree_->colouring.empty()) return smooth;
  Orbit end = *this;
  end.values_[kPasses] = number(static_cast<double>(passes_));
  end.values_[kSmooth] = number(last_ != 0 ? static_cast<double>(passes_) : smooth);
  end.values_[kInside] = number(last_ != 0 ? 1 : 0);
  end.run(tree_->colouring);
  return end.last_;
}

void Orbit::run(const Block& block) {
  for (const Statement& statement : block) {
    // Rounded away from zero, so that nothing else becomes that.
    last_ = mpfr_get_d(value_of(statement.expression).re.get(), MPFR_RNDA);
    run(last_ != 0 ? statement.if_true : statement.if_false);
  }
}

Number Orbit::value_of(const Expression& expression) {
  std::vector<Number> stack;
  stack.reserve(expression.size());
  for (const Term& term : expression) {
    if (term.kind <= Term::Kind::Variable) {
      stack.push_back(term.kind == Term::Kind::Number ? Number(term.number, bits_) : values_[term.index]);
    } else if (term.kind < Term::Kind::Power) {
      stack.back() = of_one(term, stack.back());
    } else {
      stack.end()[-2] = operation_on(term.kind, stack.end()[-2], stack.back());
      stack.pop_back();
    }
  }
  return stack.back();
}

Number Orbit::of_one(const Term& term, const Number& a) {
  if (term.kind == Term::Kind::Assign) return values_[term.index] = a;
  if (term.kind == Term::Kind::Negate) return negative(a);
  if (term.kind == Term::Kind::Modulus) return real_only(norm(a));
  if (term.kind == Term::Kind::Seed)
    return set_seed(seed_from<double>(a.re.to_double() * kSeedsPerUnit, a.im.to_double() * kSeedsPerUnit));
  const Function function = term.kind == Term::Kind::Call ? static_cast<Function>(term.index)
                                                          : situation_.arguments.functions[term.index];
  if (function == Function::Sqr) values_[kLastSqr] = real_only(norm(a));
  return function_of(function, a);
}

Number Orbit::set_seed(const std::array<double, 2>& seed) {
  seed_ = seed;
  return values_[kRand] = number({seed[0] / kSeedModuli[0], seed[1] / kSeedModuli[1]});
}

}  // namespace mandelscope::syntax
