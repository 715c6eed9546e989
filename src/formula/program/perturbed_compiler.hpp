#pragma once

#include "formula/passes/rounding.hpp"
#include "formula/program/sample_state.hpp"

namespace mandelscope::program {

// Lowers a perturbation to the routines of a Program. Only perturbed_program() uses it.
class PerturbedCompiler {
 public:
  PerturbedCompiler(const passes::Perturbation& perturbation, Program& program);

  void compile();

 private:
  using Values = SampleState::Values;

  // Fast steps count while they end with a delta above 2^this, whose square the number type still holds. They
  // start from one so many bits larger.
  static constexpr double kLog2LeastFastFloat = LOG2_LEAST_FAST_FLOAT;
  static constexpr double kLog2LeastFastDouble = -450;
  static constexpr double kFastMarginBits = 10;
  // A skip may be possible for deltas below 2^these. A GPU thread's bound is lower, since looking for a skip
  // makes it diverge from its neighbours.
  static constexpr double kLog2SmallInGroups = -24;
  static constexpr double kLog2SmallAlone = -28;
  // A skip errs by a float's rounding in either type. So a sample spends its spare bits on rebasing early
  // only at least 2^this from the anchor, where no skip is near.
  static constexpr double kLog2NoSkipNear = -9;

  static constexpr Location kWidePoint{routine::Bank::Own, OWN_INPUTS};
  static constexpr Location kNarrowPoint{routine::Bank::Own, OWN_INPUTS + 3, false, false};

  // What a guarded step has computed, with or without a reference.
  struct Moves {
    Values next;      // the state if the sample stays as it is
    Values changing;  // the most accurate form of that
    Values errors;    // the exponents of its errors
    Values values;
    Values rebased;
    graph::Value goes_on;
    Values reported;
    Values whole;  // the deltas, where the state holds only a part of them
  };

  // The exponent of the largest.
  static graph::Value exponent_among(std::span<const graph::Value> values);
  // One rounding of a number with that exponent. Its direction is arbitrary, since later steps turn it.
  static graph::Value rounding_of(graph::Value error_exponent) {
    return apply(graph::Op::PowerOfTwo, error_exponent) * error_exponent.with(0.8, 0.6);
  }
  // Those of the values whose variables decide the test.
  Values deciding(Values values) const {
    values.resize(recurrence_.deciding_variables);
    return values;
  }
  double log2_least_fast() const { return is_double_ ? kLog2LeastFastDouble : kLog2LeastFastFloat; }
  double log2_small() const { return program_.request.has_groups ? kLog2SmallInGroups : kLog2SmallAlone; }

  // The start, and the steps of lines: perturbed_program.cpp.
  std::unique_ptr<Assembler> assembler(bool is_wide, std::size_t phase = 0);
  routine::Routine finish(Assembler& out) const;
  void put_candidates(Assembler& out, const Values& values, int first_word) const;
  void add_start();
  void put_line_rebase(Assembler& out, graph::Value reference, graph::Value delta) const;
  routine::Routine line_step(std::size_t index, bool is_wide);
  void add_strides();

  // The steps of guarded formulas: guarded_steps.cpp.
  routine::Routine guarded_step(bool is_wide);
  routine::Routine step_with_slopes(Assembler& out, Moves moves, graph::Value must_leave);
  routine::Routine plain_step(bool is_wide);
  void put_moves(Assembler& out, const Moves& moves, graph::Value size);
  routine::Real has_modest_table(Assembler& out, const Moves& moves);

  // What a walker needs to take skips: skip_routines.cpp.
  void add_measure();
  void add_skip();

  const passes::Perturbation& perturbation_;
  const graph::Recurrence& recurrence_;
  Program& program_;
  graph::Graph graph_;
  routine::Builder builder_;
  Values deltas_;
  graph::Value point_;
  SampleState state_;
  passes::Rounding rounding_;
  Values noise_;
  bool is_double_;
  double digits_;
  double spare_bits_;
  graph::Value floor_;
};

}  // namespace mandelscope::program
