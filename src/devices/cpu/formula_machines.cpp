#include "devices/cpu/formula_machines.hpp"

#include "devices/cpu/simd_targets.hpp"

namespace mandelscope::devices {

template <typename T>
FormulaMachines<T>::FormulaMachines(const program::Program& program, routine::InstructionSet set) {
  const auto make = [&](const routine::Routine& routine) {
    Machine machine = routine::make_lane_machine<T>(
        routine, routine.outputs.empty() ? routine::InstructionSet::Portable : set);
    scratch_rows = std::max(scratch_rows, machine->scratch_rows());
    return machine;
  };
  start = make(program.start);
  end = make(program.end);
  remember = make(program.remember);
  watch = make(program.watch);
  round = make(program.round);
  to_fast = make(program.to_fast);
  to_wide = make(program.to_wide);
  measure = make(program.measure);
  skip = make(program.skip);
  plain_step = make(program.plain_step);
  plain_fast_step = make(program.plain_fast_step);
  std::ranges::transform(program.steps, std::back_inserter(steps), make);
  std::ranges::transform(program.fast_steps, std::back_inserter(fast_steps), make);
  std::ranges::transform(program.strides, std::back_inserter(strides), make);
}

std::shared_ptr<const AnyFormulaMachines> MachineCache::of(
    const std::shared_ptr<const program::Program>& program) {
  using routine::InstructionSet;
  // In Highway's names, so that a benchmark's choice of target holds here too.
  const std::string target = simd_targets().front();
  const InstructionSet set = target.starts_with("AVX3") ? InstructionSet::Avx512
                             : target == "AVX2"         ? InstructionSet::Avx2
                                                        : InstructionSet::Portable;
  const std::scoped_lock lock(mutex_);
  return by_instruction_set_[static_cast<std::size_t>(set)].find_or_make(program, [&] {
    if (program->request.type == routine::NumberType::Float)
      return std::make_shared<AnyFormulaMachines>(std::in_place_index<0>, *program, set);
    return std::make_shared<AnyFormulaMachines>(std::in_place_index<1>, *program, set);
  });
}

}  // namespace mandelscope::devices
