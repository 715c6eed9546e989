#pragma once

#include <algorithm>

#include "formula/program/assembler.hpp"

namespace mandelscope::program {

// Reads the stored values of one phase from a reference's rows.
class RowReader {
 public:
  RowReader(const passes::Perturbation& perturbation, std::size_t phase)
      : perturbation_(perturbation), row_(perturbation.phases[phase].row) {}

  passes::Complex operator()(Assembler& out, graph::Value leaf) const {
    const int exact = leaf.operand(0).id;
    const auto& variables = perturbation_.recurrence->variables;
    const auto variable = std::ranges::find(variables, exact, &graph::Recurrence::Variable::leaf);
    if (variable != variables.end())
      return at(out, routine::Bank::Here, variable - variables.begin(), leaf.node().is_real);
    const bool is_fixed = leaf.stage() < graph::Stage::State;
    const std::vector<int>& slots = is_fixed ? perturbation_.fixed : row_;
    return at(out, is_fixed ? routine::Bank::Fixed : routine::Bank::Ahead,
              std::ranges::find(slots, exact) - slots.begin(), leaf.node().is_real);
  }

  static passes::Complex at(Assembler& out, routine::Bank bank, std::size_t slot, bool is_real) {
    const auto word = [&](int index) { return out.word(bank, slot * ELEMENT_WORDS + index); };
    const routine::Real im = is_real ? word(0).with(0) : word(1);
    if (!out.is_wide()) {
      // Beside a fast delta in floats, a part beyond the table's reach is as good as nothing.
      if (im.builder->type() == routine::NumberType::Float) return out.arithmetic().small(word(0), im);
      return out.arithmetic().small(word(0) * power_of_two(word(2)),
                                    is_real ? im : im * power_of_two(word(3)));
    }
    passes::Complex value = out.arithmetic().scaled(word(0), im, word(2));
    if (!is_real) value.im_exponent = word(3);
    return value;
  }

 private:
  const passes::Perturbation& perturbation_;
  const std::vector<int>& row_;
};

}  // namespace mandelscope::program
