#pragma once

#include <optional>
#include <vector>

#include "numeric/big_float.hpp"
#include "orbit/formula_table.hpp"

namespace mandelscope {

// The orbit of one point under any formula, in MPFR, with its Jacobian in doubles.
class FormulaTracer {
 public:
  // The orbit of zero, from that line on. The Jacobian is by the constant; for a Julia set, by the next
  // point.
  static FormulaTracer from_zero(const Formula& formula, const BigComplex& constant, std::size_t line,
                                 bool julia);
  // The orbit of a point of a Julia set. The Jacobian is by that point.
  static FormulaTracer from_point(const Formula& formula, const BigComplex& constant,
                                  const BigComplex& point);

  void step();

  std::uint64_t steps() const { return steps_; }
  std::size_t next_line() const { return line_; }
  const BigComplex& exact_z() const { return z_; }
  WideComplex z() const { return rounded_z_.value(); }
  const Operand& rounded_z() const { return rounded_z_; }
  bool has_escaped() const;
  const WideMatrix& jacobian() const { return jacobian_; }
  // Of the last step. There are operands_per_step of them.
  std::span<const Operand> operands() const { return operands_; }
  const WideMatrix& step_jacobian() const { return step_jacobian_; }

 private:
  FormulaTracer(const Formula& formula, const BigComplex& constant, const BigComplex& start);
  void apply(const Operation& operation);
  void multiply_by(mpfr_srcptr re, mpfr_srcptr im);

  const Formula& formula_;
  std::vector<double> escape_norms_;
  BigComplex constant_;
  BigComplex z_;
  BigComplex kept_;
  BigComplex scratch_;
  BigComplex rotor_;
  Operand rounded_z_;
  std::vector<Operand> operands_;
  WideMatrix jacobian_;
  WideMatrix step_jacobian_;
  std::uint64_t gaining_steps_ = 0;  // how many more add the identity to the Jacobian
  std::uint64_t steps_ = 0;
  std::size_t line_ = 0;
};

}  // namespace mandelscope
