#pragma once

#include "formula/routine/routine.hpp"
#include "numeric/big_float.hpp"

namespace mandelscope::routine {

// Runs a routine in MPFR. The routine and the words of its sample must outlive it.
class BigMachine {
 public:
  BigMachine(const Routine& routine, std::span<const BigFloat> own, long bits);

  void run(std::span<const BigFloat> state);
  // An output, by its place in the routine. A truth is 1 or 0. It may be one of the words that `run` was
  // given.
  const BigFloat& output(std::size_t index) const { return *values_[routine_.outputs[index].instruction]; }

 private:
  void execute(std::size_t id);

  const Routine& routine_;
  std::vector<BigFloat> registers_;
  std::vector<const BigFloat*> values_;  // of each instruction: its register, an input, or what it selected
  std::vector<std::size_t> changing_;    // the instructions that depend on the state
};

}  // namespace mandelscope::routine
