#include "formula/routine/lane_machine.hpp"

#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <random>

#include "formula/routine/builder.hpp"
#include "formula/routine/chain.hpp"
#include "formula/routine/interleave.hpp"
#include "formula/routine/native_code.hpp"

namespace mandelscope::routine {
namespace {

// More than a processor has vector registers, so that values are spilled.
constexpr int kWords = 40;
constexpr int kSharedBanks = 5;

// Made without a Builder, which would simplify many of its instructions away.
class RoutineMaker {
 public:
  explicit RoutineMaker(unsigned seed) : random_(seed) {}

  Routine routine(int length) {
    for (int index = 0; index < 3; ++index) numbers_.push_back(leaf());
    truths_.push_back(add({Op::Less, Stage::Shared, {numbers_[0], numbers_[1]}}));
    while (std::ssize(made_.code) < length) {
      const auto op = static_cast<Op>(random_() % kOps);
      // Only big numbers are left with these.
      if ((op >= Op::Exp && op <= Op::Sinh) || op == Op::Atan2) continue;
      const int id = op <= Op::Input ? leaf() : operation(op);
      (gives_truth(op) ? truths_ : numbers_).push_back(id);
    }
    for (int word = 0; word < kWords; ++word) {
      for (const Bank bank : {Bank::State, Bank::Own, Bank::Result}) {
        if (random_() % 2 == 0) made_.outputs.push_back({{bank, word}, any(numbers_)});
      }
    }
    for (int flag = 0; flag < static_cast<int>(kMaxFlags); ++flag)
      made_.outputs.push_back({{Bank::Flag, flag}, any(truths_)});
    return without_unused();
  }

 private:
  int any(const std::vector<int>& ids) { return ids[random_() % ids.size()]; }

  int add(Instruction instruction) {
    for (const int operand : instruction.reads())
      instruction.stage = std::max(instruction.stage, made_.code[operand].stage);
    made_.code.push_back(instruction);
    return static_cast<int>(made_.code.size()) - 1;
  }

  int leaf() {
    const double value = static_cast<double>(random_() % 65) / 8 - 4;
    const unsigned kind = random_() % 6;
    if (kind == 0) return add({Op::Constant, Stage::Constant, {}, value});
    if (kind == 1) return add({Op::Uniform, Stage::Uniform, {}, value});
    const auto bank = static_cast<Bank>(random_() % static_cast<int>(Bank::Flag));
    const Stage stage = bank == Bank::Own ? Stage::Own : bank < Bank::View ? Stage::State : Stage::Shared;
    const Port port{bank, static_cast<int>(random_() % kWords)};
    // As in a Builder's routines, a word is read by one instruction.
    if (!inputs_.contains(port))
      inputs_[port] = add({Op::Input, stage, {static_cast<int>(bank), port.index}});
    return inputs_[port];
  }

  int operation(Op op) {
    Instruction made{op, Stage::Shared};
    for (int index = 0; index < operands_of(op); ++index) {
      const bool takes_truth =
          op == Op::Not || op == Op::And || op == Op::Or || (op == Op::Select && index == 0);
      made.operands[index] = any(takes_truth ? truths_ : numbers_);
    }
    // An exponent is whole, and roots of negative numbers would fill the routine with NaN.
    if (op == Op::PowerOfTwo || op == Op::Sqrt)
      made.operands[0] = add({op == Op::Sqrt ? Op::Abs : Op::Floor, Stage::Shared, {made.operands[0]}});
    return add(made);
  }

  Routine without_unused() const {
    std::vector<bool> is_used(made_.code.size());
    for (const Output& output : made_.outputs) is_used[output.instruction] = true;
    for (std::size_t id = made_.code.size(); id-- > 0;) {
      for (const int operand : made_.code[id].reads()) is_used[operand] = is_used[operand] || is_used[id];
    }
    Routine kept;
    std::vector<int> ids(made_.code.size());
    for (std::size_t id = 0; id < made_.code.size(); ++id) {
      if (!is_used[id]) continue;
      ids[id] = static_cast<int>(kept.code.size());
      Instruction& each = kept.code.emplace_back(made_.code[id]);
      for (int index = 0; index < operands_of(each.op); ++index)
        each.operands[index] = ids[each.operands[index]];
    }
    for (const auto& [port, id] : made_.outputs) kept.outputs.push_back({port, ids[id]});
    return kept;
  }

  std::mt19937 random_;
  Routine made_;
  std::map<Port, int> inputs_;
  std::vector<int> numbers_;
  std::vector<int> truths_;
};

template <typename T>
struct Words {
  explicit Words(unsigned seed) {
    std::mt19937 random(seed);
    // Few digits, so that many products are exact and many comparisons are ties.
    const auto number = [&] { return static_cast<double>(random() % 129) / 16 - 4; };
    for (std::vector<Row<T>>& bank : rows) {
      bank.resize(kWords);
      for (Row<T>& row : bank) std::ranges::generate(row, [&] { return static_cast<T>(number()); });
    }
    for (auto& bank : shared) std::ranges::generate(bank, number);
  }

  T at(Port port, std::size_t lane) const {
    const auto bank = static_cast<std::size_t>(port.bank);
    return bank < rows.size() ? rows[bank][port.index][lane]
                              : static_cast<T>(shared[bank - rows.size()][port.index]);
  }

  std::array<std::vector<Row<T>>, 3> rows;
  std::array<std::array<double, kWords>, kSharedBanks> shared{};
};

template <typename T>
bool is_same_number(T a, T b) {
  return std::isnan(a) ? std::isnan(b) : std::bit_cast<BitsOf<T>>(a) == std::bit_cast<BitsOf<T>>(b);
}

// Of each instruction. None where machines may differ: after a sum that fusing changes, or a NaN's sign.
template <typename T>
std::vector<std::optional<T>> values_in(const Routine& routine, const Words<T>& words, std::size_t lane) {
  std::vector<std::optional<T>> values;
  for (const Instruction& each : routine.code) {
    if (each.op <= Op::Input) {
      values.emplace_back(each.op == Op::Input ? words.at(each.port(), lane) : static_cast<T>(each.value));
      continue;
    }
    std::array<T, 3> of{};
    bool is_known = true;
    for (int index = 0; index < operands_of(each.op); ++index) {
      is_known = is_known && values[each.operands[index]].has_value();
      of[index] = values[each.operands[index]].value_or(0);
    }
    const T value = evaluate(each.op, of[0], of[1], of[2]);
    if (each.op >= Op::MulAdd && each.op <= Op::Reduce)
      is_known =
          is_known && is_same_number(value, std::fma(each.op == Op::MulAdd ? of[0] : -of[0], of[1], of[2]));
    if (each.op == Op::CopySign && std::isnan(of[1])) is_known = false;
    values.push_back(is_known ? std::optional(value) : std::nullopt);
  }
  return values;
}

template <typename T>
void expect_as_evaluated(InstructionSet set) {
  constexpr unsigned kRoutines = 60;
  std::size_t outputs = 0;
  std::size_t compared = 0;
  for (unsigned seed = 0; seed < kRoutines; ++seed) {
    const Routine routine = RoutineMaker(seed).routine(std::array{12, 80, 400}[seed % 3]);
    const std::size_t lanes = std::array<std::size_t, 4>{kLanes, 1, 13, 33}[seed % 4];
    const Words<T> before(seed);
    Words<T> after = before;
    // The new state replaces the old one in place.
    Banks<T> banks{after.rows[0].data(), after.rows[0].data(), after.rows[1].data(), after.rows[2].data()};
    for (int bank = 0; bank < kSharedBanks; ++bank) banks.shared[bank] = before.shared[bank].data();
    const auto machine = make_lane_machine<T>(routine, set);
    std::vector<Row<T>> scratch(machine->scratch_rows());
    Flags flags{};
    machine->run(banks, lanes, flags, scratch.data());
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::vector<std::optional<T>> values = values_in(routine, before, lane);
      for (const auto& [port, id] : routine.outputs) {
        ++outputs;
        if (!values[id]) continue;
        ++compared;
        const T found =
            port.bank == Bank::Flag ? static_cast<T>(flags[port.index] >> lane & 1) : after.at(port, lane);
        ASSERT_TRUE(is_same_number(*values[id], found))
            << found << " for " << *values[id] << " from operation " << static_cast<int>(routine.code[id].op)
            << " in lane " << lane << " of seed " << seed;
      }
    }
  }
  EXPECT_GT(compared, outputs * 3 / 4);
}

class EveryLaneMachine : public testing::TestWithParam<InstructionSet> {};

TEST_P(EveryLaneMachine, RunsRandomRoutinesAsTheyAreDefined) {
  if (GetParam() > best_instruction_set()) GTEST_SKIP() << "this processor lacks those instructions";
  if (GetParam() != InstructionSet::Portable) {
    // Or the interpreter would be tested in its place.
    ASSERT_TRUE(compile_natively<float>(RoutineMaker(0).routine(400), GetParam()));
  }
  expect_as_evaluated<float>(GetParam());
  expect_as_evaluated<double>(GetParam());
}

// Each step adds a word of the row that it starts from and one of the next, so that a wrong row shows.
TEST_P(EveryLaneMachine, RunsAChainAsItsStepsOneByOne) {
  if (GetParam() > best_instruction_set()) GTEST_SKIP() << "this processor lacks those instructions";
  constexpr int kSteps = 12;
  Builder builder(NumberType::Double);
  const Real x = builder.input({Bank::State, 0});
  const Real next = x * x + builder.input({Bank::Own, 0}) +
                    builder.input({Bank::Here, 1}) * builder.input({Bank::Ahead, 0});
  const Routine step = builder.routine({{{Bank::State, 0}, next}, {{Bank::Flag, 0}, less(next, 0.9)}});
  Chain chain(2);
  for (int count = 0; count < kSteps; ++count) {
    chain.append(step);
    chain.require(0);
  }
  const Routine joined = chain.finish(1);
  ASSERT_GT(vectors_to_interleave(joined), 1);

  std::array<double, 2 * (kSteps + 1)> table{};
  for (std::size_t word = 0; word < table.size(); ++word) table[word] = static_cast<double>(word) / 128;
  Row<double> own{};
  for (std::size_t lane = 0; lane < kLanes; ++lane) own[lane] = -static_cast<double>(lane * 37 % kLanes) / 33;
  const auto run = [&](const Routine& routine, Row<double>& state, std::size_t row) {
    Banks<double> banks{&state, &state, &own};
    banks.of(Bank::Here) = &table[2 * row];
    banks.of(Bank::Ahead) = &table[2 * row + 2];
    const auto machine = make_lane_machine<double>(routine, GetParam());
    std::vector<Row<double>> scratch(machine->scratch_rows());
    Flags flags{};
    machine->run(banks, kLanes, flags, scratch.data());
    return flags;
  };
  Row<double> one_by_one{};
  Row<double> at_once{};
  std::uint64_t lasting = ~std::uint64_t{0};
  for (std::size_t row = 0; row < kSteps; ++row) lasting &= run(step, one_by_one, row)[0];
  EXPECT_EQ(run(joined, at_once, 0)[1], lasting);
  EXPECT_EQ(at_once, one_by_one);
  EXPECT_NE(lasting, 0U);
  EXPECT_NE(~lasting, 0U);
}

const char* name_of_set(const testing::TestParamInfo<InstructionSet>& test) {
  return std::array{"portable", "avx2", "avx512"}[static_cast<int>(test.param)];
}

INSTANTIATE_TEST_SUITE_P(, EveryLaneMachine,
                         testing::Values(InstructionSet::Portable, InstructionSet::Avx2,
                                         InstructionSet::Avx512),
                         name_of_set);

}  // namespace
}  // namespace mandelscope::routine
