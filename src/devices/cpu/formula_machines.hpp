#pragma once

#include <mutex>
#include <variant>

#include "formula/program/program.hpp"
#include "formula/routine/lane_machine.hpp"
#include "render/references/per_reference.hpp"

namespace mandelscope::devices {

// A program's routines, ready to run on this processor. The names are those of program::Program.
template <typename T>
struct FormulaMachines {
  using Machine = std::unique_ptr<const routine::LaneMachine<T>>;

  FormulaMachines(const program::Program& program, routine::InstructionSet set);

  Machine start, end, remember, watch, round, to_fast, to_wide, measure, skip, plain_step, plain_fast_step;
  std::vector<Machine> steps, fast_steps, strides;
  std::size_t scratch_rows = 0;  // enough for any of them
};

using AnyFormulaMachines = std::variant<FormulaMachines<float>, FormulaMachines<double>>;

// Keeps the machines of each program while that lives. Any thread may use it.
class MachineCache {
 public:
  std::shared_ptr<const AnyFormulaMachines> of(const std::shared_ptr<const program::Program>& program);

 private:
  std::mutex mutex_;
  std::array<render::PerReference<AnyFormulaMachines, program::Program>, 3> by_instruction_set_;
};

}  // namespace mandelscope::devices
