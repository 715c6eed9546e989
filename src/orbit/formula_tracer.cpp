#include "orbit/formula_tracer.hpp"

#include <limits>

namespace mandelscope {
namespace {

Operand operand_of(const BigComplex& value) {
  const auto read = [](const BigFloat& part, double& mantissa, int& exponent) {
    long scale = 0;
    mantissa = 2 * mpfr_get_d_2exp(&scale, part.get(), MPFR_RNDN);
    if (scale <= kZeroExponent / 2) mantissa = 0;
    exponent = mantissa == 0 ? kZeroExponent : static_cast<int>(scale - 1);
  };
  Operand operand;
  read(value.re, operand.re, operand.re_exponent);
  read(value.im, operand.im, operand.im_exponent);
  return operand;
}

}  // namespace

FormulaTracer::FormulaTracer(const Formula& formula, const BigComplex& constant, const BigComplex& start)
    : formula_(formula),
      constant_(constant),
      z_(start),
      kept_(start),
      scratch_(start),
      rotor_(WideComplex(), 53),
      rounded_z_(operand_of(start)),
      operands_(operands_per_step(formula)) {
  while (escape_norms_.size() < formula.lines().size())
    escape_norms_.push_back(formula.escape_norm(escape_norms_.size()));
}

FormulaTracer FormulaTracer::from_zero(const Formula& formula, const BigComplex& constant, std::size_t line,
                                       bool julia) {
  FormulaTracer tracer(formula, constant, {WideComplex(), constant.re.bits()});
  tracer.line_ = line;
  tracer.gaining_steps_ = julia ? 1 : std::numeric_limits<std::uint64_t>::max();
  return tracer;
}

FormulaTracer FormulaTracer::from_point(const Formula& formula, const BigComplex& constant,
                                        const BigComplex& point) {
  FormulaTracer tracer(formula, constant, point);
  tracer.jacobian_ = WideMatrix::identity();
  return tracer;
}

bool FormulaTracer::has_escaped() const {
  const WideComplex point = z();
  return point.real() * point.real() + point.imag() * point.imag() > escape_norms_[line_];
}

void FormulaTracer::step() {
  const FormulaLine& line = formula_.lines()[line_];
  auto operand = operands_.begin();
  *operand = rounded_z_;
  for (std::size_t index = 0; index < line.size(); ++index) {
    apply(line[index]);
    if (is_followed_by_operand(line, index)) *++operand = operand_of(z_);
  }
  mpfr_add(z_.re.get(), z_.re.get(), constant_.re.get(), MPFR_RNDN);
  mpfr_add(z_.im.get(), z_.im.get(), constant_.im.get(), MPFR_RNDN);
  rounded_z_ = operand_of(z_);
  step_jacobian_ = linear_step(line, operands_).a;
  jacobian_ = step_jacobian_ * jacobian_;
  if (steps_++ < gaining_steps_) jacobian_ = jacobian_ + WideMatrix::identity();
  if (++line_ == formula_.lines().size()) line_ = 0;
}

// In place, since at a few hundred bits allocating would cost more than multiplying.
void FormulaTracer::apply(const Operation& operation) {
  mpfr_ptr x = z_.re.get();
  mpfr_ptr y = z_.im.get();
  switch (operation.kind) {
    case Operation::Kind::Store:
      kept_ = z_;
      break;
    case Operation::Kind::Multiply:
      multiply_by(kept_.re.get(), kept_.im.get());
      break;
    case Operation::Kind::Square:
      mpfr_add(scratch_.re.get(), x, y, MPFR_RNDN);
      mpfr_sub(scratch_.im.get(), x, y, MPFR_RNDN);
      mpfr_mul(y, x, y, MPFR_RNDN);
      mpfr_mul_2ui(y, y, 1, MPFR_RNDN);
      mpfr_mul(x, scratch_.re.get(), scratch_.im.get(), MPFR_RNDN);
      break;
    case Operation::Kind::AbsX:
      mpfr_abs(x, x, MPFR_RNDN);
      break;
    case Operation::Kind::AbsY:
      mpfr_abs(y, y, MPFR_RNDN);
      break;
    case Operation::Kind::NegX:
      mpfr_neg(x, x, MPFR_RNDN);
      break;
    case Operation::Kind::NegY:
      mpfr_neg(y, y, MPFR_RNDN);
      break;
    case Operation::Kind::Rotate:
      mpfr_set_flt(rotor_.re.get(), operation.rotor.cosine, MPFR_RNDN);
      mpfr_set_flt(rotor_.im.get(), operation.rotor.sine, MPFR_RNDN);
      multiply_by(rotor_.re.get(), rotor_.im.get());
      break;
  }
}

void FormulaTracer::multiply_by(mpfr_srcptr re, mpfr_srcptr im) {
  mpfr_mul(scratch_.re.get(), z_.im.get(), im, MPFR_RNDN);
  mpfr_mul(scratch_.im.get(), z_.re.get(), im, MPFR_RNDN);
  mpfr_mul(z_.re.get(), z_.re.get(), re, MPFR_RNDN);
  mpfr_mul(z_.im.get(), z_.im.get(), re, MPFR_RNDN);
  mpfr_sub(z_.re.get(), z_.re.get(), scratch_.re.get(), MPFR_RNDN);
  mpfr_add(z_.im.get(), z_.im.get(), scratch_.im.get(), MPFR_RNDN);
}

}  // namespace mandelscope
