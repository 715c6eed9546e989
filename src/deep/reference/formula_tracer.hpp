#pragma once

#include "deep/skips/formula_table.hpp"
#include "formula/catalogue/fractal.hpp"
#include "formula/program/exact_orbit.hpp"
#include "numeric/wide_matrix.hpp"

namespace mandelscope::deep {

using program::ExactProgram;

// Builds a fractal's program, for callers with no ProgramCache. Throws InputError if the formula reads the
// screen or random numbers; its message begins with `needer`.
std::shared_ptr<const ExactProgram> exact_program_of(const catalogue::Fractal& fractal,
                                                     std::string_view needer);

// The orbit of one point under any formula, in MPFR, with its derivatives in doubles. The program must
// outlive it.
class FormulaTracer {
 public:
  FormulaTracer(const ExactProgram& program, const BigComplex& point);

  // Before the first step: follows the anchor's orbit instead, from that phase on. In a Julia set the
  // derivatives are then by the orbit's next point.
  void start_at_anchor(std::size_t phase);
  void step();

  std::uint64_t steps() const { return steps_; }
  std::size_t next_phase() const { return orbit_.next_phase(); }
  bool has_escaped() const { return has_escaped_; }
  // The row of the latest step, or else the first row, and the fixed values, both laid out as in a
  // FormulaTable.
  std::span<const double> row() const { return std::span(rows_).last(rows_.size() / 2); }
  const std::vector<double>& fixed() const { return fixed_; }

  // The first variable, and the same counted from its anchor.
  BigComplex exact_z() const { return program::big_complex(orbit_.variable(0)); }
  const WideComplex& z() const { return z_; }
  // The derivative of the first variable by the point, and that of the last step by the variable.
  const WideMatrix& jacobian() const { return changes_.front(); }
  const WideMatrix& step_jacobian() const { return step_jacobian_; }

 private:
  void note_row();

  program::ExactOrbit orbit_;
  const graph::Recurrence& recurrence_;
  Lineariser lineariser_;
  std::vector<double> fixed_;
  std::vector<double> rows_;  // the one before the latest, and the latest
  BigComplex scratch_;
  WideComplex z_;
  std::vector<WideMatrix> changes_;  // of each variable, by the point
  std::vector<WideMatrix> earlier_changes_;
  WideMatrix step_jacobian_;
  bool restarts_changes_ = false;  // whether the next step does
  bool has_escaped_ = false;
  std::uint64_t steps_ = 0;
};

}  // namespace mandelscope::deep
