#include "formula/routine/interleave.hpp"

namespace mandelscope::routine {

int vectors_to_interleave(const Routine& routine) {
  // A processor overlaps the vectors of a shorter routine by itself.
  constexpr int kLeastDepth = 20;
  // It has room for about so many instructions at once.
  constexpr int kWidth = 12;
  // Copies of more would not stay in registers.
  constexpr int kMostWords = 8;
  std::vector<int> depths;
  int instructions = 0;
  int words = 0;
  for (const Instruction& each : routine.code) {
    int depth = 0;
    for (const int operand : each.reads()) depth = std::max(depth, depths[operand] + 1);
    depths.push_back(each.stage > Stage::Shared ? depth : 0);
    if (each.stage > Stage::Shared) ++(each.op == Op::Input ? words : instructions);
  }
  const int depth = depths.empty() ? 0 : std::ranges::max(depths);
  if (depth < kLeastDepth || words > kMostWords) return 1;
  return static_cast<int>(
      std::bit_floor(static_cast<unsigned>(std::clamp(kWidth * depth / instructions, 1, 4))));
}

Routine interleaved(const Routine& routine, int vectors) {
  Routine made;
  std::vector<int> firsts;  // where each instruction's copies begin, with that of the last vector
  const auto copy_of = [&](int id, int copy) {
    return firsts[id] + (routine.code[id].stage > Stage::Shared ? copy : 0);
  };
  for (const Instruction& each : routine.code) {
    firsts.push_back(static_cast<int>(made.code.size()));
    const bool is_shared = each.stage <= Stage::Shared;
    for (int copy = 0; copy < (is_shared ? 1 : vectors); ++copy) {
      Instruction& instruction = made.code.emplace_back(each);
      for (int index = 0; index < operands_of(each.op); ++index)
        instruction.operands[index] = copy_of(each.operands[index], copy);
      if (each.op == Op::Input && !is_shared) instruction.operands[1] += (vectors - 1 - copy) * kNextVector;
    }
  }
  for (const auto& [port, id] : routine.outputs) {
    for (int copy = 0; copy < vectors; ++copy)
      made.outputs.push_back(
          {{port.bank, port.index + (port.bank == Bank::Flag ? 0 : (vectors - 1 - copy) * kNextVector)},
           copy_of(id, copy)});
  }
  return made;
}

}  // namespace mandelscope::routine
