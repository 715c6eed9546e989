#include "formula/routine/chain.hpp"

namespace mandelscope::routine {

// Equal instructions are made once.
int Chain::add(const Instruction& instruction) {
  const auto [place, is_new] = known_.try_emplace(
      {instruction.op, instruction.operands, std::bit_cast<std::uint64_t>(instruction.value)}, code_.size());
  if (is_new) code_.push_back(instruction);
  return place->second;
}

int Chain::read(Instruction input) {
  const Port port = input.port();
  if (const auto found = written_.find(port); found != written_.end()) return found->second;
  if (port.bank == Bank::Ahead || (port.bank == Bank::Here && rows_ > 0))
    input.operands = {static_cast<int>(Bank::Ahead),
                      port.index + (rows_ - (port.bank == Bank::Here ? 1 : 0)) * row_words_};
  return add(input);
}

void Chain::append(const Routine& routine) {
  std::vector<int> copies;
  for (Instruction instruction : routine.code) {
    for (int index = 0; index < operands_of(instruction.op); ++index)
      instruction.operands[index] = copies[instruction.operands[index]];
    copies.push_back(instruction.op == Op::Input ? read(instruction) : add(instruction));
  }
  for (const auto& [port, id] : routine.outputs) {
    if (port.bank == Bank::State || port.bank == Bank::Flag) written_[port] = copies[id];
  }
  ++rows_;
}

void Chain::require(int flag, bool is_set) {
  int truth = written_.at({Bank::Flag, flag});
  if (!required_.emplace(truth, is_set).second) return;
  if (!is_set) truth = add({Op::Not, Stage::State, {truth}});
  holds_ = holds_ ? add({Op::And, Stage::State, {*holds_, truth}}) : truth;
}

Routine Chain::finish(int all_is_well, std::initializer_list<int> flags) const {
  Routine joined;
  for (const auto& [port, id] : written_) {
    if (port.bank == Bank::State || std::ranges::count(flags, port.index) > 0)
      joined.outputs.push_back({port, id});
  }
  joined.outputs.push_back({{Bank::Flag, all_is_well}, holds_.value()});
  std::vector<bool> is_used(code_.size());
  for (const Output& output : joined.outputs) is_used[output.instruction] = true;
  for (std::size_t id = code_.size(); id-- > 0;) {
    for (const int operand : code_[id].reads()) is_used[operand] = is_used[operand] || is_used[id];
  }
  std::vector<int> places(code_.size());
  for (std::size_t id = 0; id < code_.size(); ++id) {
    if (!is_used[id]) continue;
    places[id] = static_cast<int>(joined.code.size());
    Instruction& copy = joined.code.emplace_back(code_[id]);
    for (int index = 0; index < operands_of(copy.op); ++index)
      copy.operands[index] = places[copy.operands[index]];
  }
  for (Output& output : joined.outputs) output.instruction = places[output.instruction];
  return joined;
}

}  // namespace mandelscope::routine
