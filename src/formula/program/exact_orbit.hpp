#pragma once

#include <memory>

#include "formula/passes/perturb.hpp"
#include "formula/routine/big_machine.hpp"
#include "formula/routine/lane_machine.hpp"

namespace mandelscope::program {

// A formula's routines for big numbers. Each output is a complex number in two words.
struct ExactProgram {
  explicit ExactProgram(std::shared_ptr<const passes::Perturbation> of);

  std::shared_ptr<const passes::Perturbation> perturbation;
  // From the point, it gives the variables, their anchors, the fixed stored values, and the columns of each
  // variable's derivative by the point.
  routine::Routine start;
  // One for each phase. From the variables and the point, it gives the row, and then the test of a guarded
  // formula.
  std::vector<routine::Routine> steps;
  // For each phase, its `linearisation` of formula/program/program.hpp: without radii, and with them if it
  // can skip.
  using Machines = std::vector<std::unique_ptr<const routine::LaneMachine<double>>>;
  Machines jacobians;
  Machines linearisations;
};

// One point's orbit in MPFR, with all that a reference stores of it. The program must outlive it.
class ExactOrbit {
 public:
  ExactOrbit(const ExactProgram& program, const BigComplex& point);
  ExactOrbit(const ExactOrbit&) = delete;
  ExactOrbit& operator=(const ExactOrbit&) = delete;

  // Before the first step: starts at the anchor instead, and in that phase.
  void start_at_anchor(std::size_t phase);
  // Takes one step.
  void step();
  // Whether a guarded formula's last step passed its test. The test of lines needs no big numbers.
  bool has_passed_test() const;
  std::size_t next_phase() const { return phase_; }

  // The parts of a complex number, valid until the next step.
  using Parts = std::array<const BigFloat*, 2>;

  Parts variable(std::size_t index) const { return {&state_[2 * index], &state_[2 * index + 1]}; }
  void set_variable(std::size_t index, const BigComplex& value);
  Parts anchor(std::size_t index) const { return parts_of(start_, variables_ + index); }
  Parts fixed(std::size_t slot) const { return parts_of(start_, 2 * variables_ + slot); }
  Parts first_change(std::size_t variable, std::size_t column) const;
  // A stored value of the last step.
  Parts stored(std::size_t slot) const {
    return slot < variables_ ? variable(slot) : parts_of(*steps_[last_], slot);
  }
  std::size_t stored_slots() const { return perturbation_.phases[last_].row.size(); }

 private:
  static Parts parts_of(const routine::BigMachine& machine, std::size_t index) {
    return {&machine.output(2 * index), &machine.output(2 * index + 1)};
  }

  const passes::Perturbation& perturbation_;
  std::size_t variables_;
  std::vector<BigFloat> point_;
  routine::BigMachine start_;
  std::vector<std::unique_ptr<routine::BigMachine>> steps_;
  std::vector<BigFloat> state_;  // the variables, and then any slopes
  std::vector<BigFloat> earlier_state_;
  std::size_t phase_ = 0;
  std::size_t last_ = 0;
};

inline BigComplex big_complex(ExactOrbit::Parts parts) {
  return {*parts[0], *parts[1]};
}

}  // namespace mandelscope::program
