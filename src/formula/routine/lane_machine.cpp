#include "formula/routine/lane_machine.hpp"

#include <utility>

#include "formula/routine/native_code.hpp"

namespace mandelscope::routine {
namespace {

// Lanes are taken in blocks of this many, so that the compiler can vectorise their loops.
constexpr std::size_t kBlockLanes = 8;

template <typename T, Op kOp>
void run_instruction(T* __restrict to, const T* a, const T* b, const T* c, std::size_t lanes) {
  for (std::size_t first = 0; first < lanes; first += kBlockLanes) {
    for (std::size_t lane = first; lane < first + kBlockLanes; ++lane)
      to[lane] = evaluate(kOp, a[lane], b[lane], c[lane]);
  }
}

// Interprets each instruction over all lanes. Rows are used again once free, so that they stay in the cache.
template <typename T>
class Interpreter final : public LaneMachine<T> {
 public:
  explicit Interpreter(Routine routine) : routine_(std::move(routine)), rows_(routine_.code.size()) {
    const int count = static_cast<int>(routine_.code.size());
    std::vector<int> last_uses(count);
    for (int id = 0; id < count; ++id) {
      for (const int operand : routine_.code[id].reads()) last_uses[operand] = id;
    }
    for (const Output& output : routine_.outputs) last_uses[output.instruction] = count;
    std::vector<std::size_t> spare;
    for (int id = 0; id < count; ++id) {
      if (spare.empty()) spare.push_back(scratch_rows_++);
      rows_[id] = spare.back();
      spare.pop_back();
      for (const int operand : routine_.code[id].reads()) {
        if (last_uses[operand] != id) continue;
        spare.push_back(rows_[operand]);
        last_uses[operand] = count;
      }
    }
  }

  std::size_t scratch_rows() const override { return scratch_rows_; }

  void run(const Banks<T>& banks, std::size_t lanes, Flags& flags, Row<T>* scratch) const override {
    static constexpr auto kLoops = []<int... kIndex>(std::integer_sequence<int, kIndex...>) {
      return std::array{&run_instruction<T, static_cast<Op>(kIndex)>...};
    }
    (std::make_integer_sequence<int, kOps>());
    for (std::size_t id = 0; id < routine_.code.size(); ++id) {
      const Instruction& each = routine_.code[id];
      const auto operand = [&](int index) { return scratch[rows_[each.operands[index]]].data(); };
      if (each.op <= Op::Input) {
        load(each, banks, scratch[rows_[id]]);
      } else {
        kLoops[static_cast<int>(each.op)](scratch[rows_[id]].data(), operand(0), operand(1), operand(2),
                                          lanes);
      }
    }
    for (const auto& [port, id] : routine_.outputs) {
      const Row<T>& row = scratch[rows_[id]];
      if (port.bank != Bank::Flag) {
        (port.bank == Bank::State ? banks.next
         : port.bank == Bank::Own ? banks.own
                                  : banks.result)[port.index] = row;
        continue;
      }
      flags[port.index] = 0;
      for (std::size_t lane = 0; lane < lanes; ++lane)
        flags[port.index] |= std::uint64_t{row[lane] != 0} << lane;
    }
  }

 private:
  static void load(const Instruction& instruction, Banks<T> banks, Row<T>& row) {
    const Port port = instruction.port();
    if (instruction.op != Op::Input) {
      row.fill(static_cast<T>(instruction.value));
    } else if (port.bank >= Bank::View) {
      row.fill(static_cast<T>(banks.of(port.bank)[port.index]));
    } else {
      row = (port.bank == Bank::State ? banks.state
             : port.bank == Bank::Own ? banks.own
                                      : banks.result)[port.index];
    }
  }

  Routine routine_;
  std::vector<std::size_t> rows_;  // of each instruction, in the scratch
  std::size_t scratch_rows_ = 0;
};

}  // namespace

template <typename T>
std::unique_ptr<const LaneMachine<T>> make_lane_machine(const Routine& routine, InstructionSet set) {
  if (set != InstructionSet::Portable) {
    if (auto native = compile_natively<T>(routine, set)) return native;
  }
  return std::make_unique<Interpreter<T>>(routine);
}

template std::unique_ptr<const LaneMachine<float>> make_lane_machine(const Routine&, InstructionSet);
template std::unique_ptr<const LaneMachine<double>> make_lane_machine(const Routine&, InstructionSet);

}  // namespace mandelscope::routine
