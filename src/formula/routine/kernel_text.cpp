#include "formula/routine/kernel_text.hpp"

#include <fmt/format.h>

#include <set>

namespace mandelscope::routine {
namespace {

// From Op::Negate on. shaders/formula/reals.h defines the capitals.
constexpr auto kPatterns = std::to_array<std::string_view>({"-{}",
                                                            "ABS({})",
                                                            "floor({})",
                                                            "sqrt({})",
                                                            "EXPONENT_OF({})",
                                                            "POWER_OF_TWO({})",
                                                            "",
                                                            "ROUGH_LOG({})",
                                                            "",
                                                            "",
                                                            "",
                                                            "!{}",
                                                            "{} + {}",
                                                            "{} - {}",
                                                            "{} * {}",
                                                            "DIVIDE({}, {})",
                                                            "LEAST({}, {})",
                                                            "GREATEST({}, {})",
                                                            "COPY_SIGN({}, {})",
                                                            "",
                                                            "{} < {}",
                                                            "{} <= {}",
                                                            "{} == {}",
                                                            "{} && {}",
                                                            "{} || {}",
                                                            "MUL_ADD({}, {}, {})",
                                                            "NEG_MUL_ADD({}, {}, {})",
                                                            "REDUCE({}, {}, {})",
                                                            "{} ? {} : {}"});
static_assert(kPatterns.size() == kOps - static_cast<int>(Op::Negate));

// A table is read in elements of this many words.
constexpr int kElementWords = 4;

struct Condition {
  int instruction = 0;
  bool holds = false;

  bool operator==(const Condition&) const = default;
};

// All that must hold for a value to be used, the outermost first.
using Guard = std::vector<Condition>;

// Drops the innermost conditions that guard too little to repay a branch.
void drop_cheap_conditions(std::vector<Guard>& guards) {
  constexpr int kLeastGuarded = 16;
  std::map<std::pair<int, bool>, int> guarded;
  for (const Guard& guard : guards) {
    for (const Condition& each : guard) ++guarded[{each.instruction, each.holds}];
  }
  for (Guard& guard : guards)
    std::erase_if(guard, [&](Condition each) {
      return guarded[{each.instruction, each.holds}] < kLeastGuarded;
    });
}

// A value that only one branch of a Select uses is computed only for that branch.
std::vector<Guard> guards_of(const Routine& routine) {
  constexpr std::size_t kDeepest = 24;
  std::vector<Guard> guards(routine.code.size());
  std::vector<bool> is_used(routine.code.size());
  const auto use = [&](int id, Guard guard) {
    guard.erase(std::ranges::find_if(guard, [&](Condition each) { return each.instruction >= id; }),
                guard.end());
    if (is_used[id]) guard.erase(std::ranges::mismatch(guard, guards[id]).in1, guard.end());
    guards[id] = std::move(guard);
    is_used[id] = true;
  };
  for (const Output& output : routine.outputs) use(output.instruction, {});
  for (std::size_t id = routine.code.size(); id-- > 0;) {
    const Instruction& each = routine.code[id];
    for (int index = 0; index < operands_of(each.op); ++index) {
      Guard guard = guards[id];
      if (each.op == Op::Select && index > 0 && guard.size() < kDeepest)
        guard.push_back({each.operands[0], index == 1});
      use(each.operands[index], routine.code[each.operands[index]].op <= Op::Input ? Guard() : guard);
    }
  }
  drop_cheap_conditions(guards);
  return guards;
}

bool is_in_table(Bank bank) {
  return bank == Bank::Fixed || bank == Bank::Ahead || bank == Bank::Skip;
}

// Also the name of the element at which that bank starts.
std::string_view word_for(Bank bank) {
  return std::array{
      "state", "own", "result", "view", "FIXED", "here", "ahead", "skip", "flag"}[static_cast<int>(bank)];
}

}  // namespace

std::string KernelWriter::name_of(Port port) {
  return fmt::format("{}{}", word_for(port.bank), port.index);
}

void KernelWriter::reserve(Bank bank, int words) {
  words_[bank] = std::max(words_[bank], words);
}

// Nine digits give the same float back. A double is spelled differently in the two languages, so by its bits.
std::string KernelWriter::literal(double value) const {
  const auto narrow = static_cast<float>(value);
  if (std::isnormal(narrow) && (type_ == NumberType::Float || narrow == value))
    return fmt::format("AS(real, {:.8e}f)", narrow);
  if (type_ == NumberType::Float)
    return fmt::format("FLOAT_WITH_BITS({}u)", std::bit_cast<std::uint32_t>(narrow));
  const auto bits = std::bit_cast<std::uint64_t>(value);
  return fmt::format("DOUBLE_WITH_BITS({}u, {}u)", bits & 0xffffffff, bits >> 32);
}

std::string KernelWriter::expression(const Routine& routine, const Instruction& instruction) {
  if (instruction.op == Op::Uniform) {
    uniforms_.push_back(instruction.value);
    return fmt::format("uniform_at(LAUNCH_ARGUMENTS, {}u)", uniforms_.size() - 1);
  }
  if (instruction.op == Op::Input) {
    const Port port = instruction.port();
    if (is_in_table(port.bank))
      return fmt::format("{}.{}", name_of({port.bank, port.index / kElementWords}),
                         "xyzw"[port.index % kElementWords]);
    reserve(port.bank, port.index + 1);
    return "lane." + name_of(port);
  }
  std::array<std::string, 3> operands;
  std::ranges::transform(instruction.reads(), operands.begin(), [&](int id) {
    return routine.code[id].op == Op::Constant ? literal(routine.code[id].value) : fmt::format("v{}", id);
  });
  return fmt::format(fmt::runtime(kPatterns[static_cast<int>(instruction.op) - static_cast<int>(Op::Negate)]),
                     operands[0], operands[1], operands[2]);
}

std::string KernelWriter::statements(const Routine& routine) {
  const std::vector<Guard> guards = guards_of(routine);
  std::string declarations;
  std::string body;
  std::set<Port> elements;
  Guard open;
  for (std::size_t id = 0; id < routine.code.size(); ++id) {
    const Instruction& each = routine.code[id];
    if (each.op == Op::Constant) continue;
    const Guard& guard = guards[id];
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(open, guard).in1 - open.begin());
    body.append(open.size() - shared, '}');
    for (const Condition& condition : std::span(guard).subspan(shared))
      body += fmt::format("if ({}v{}) {{\n", condition.holds ? "" : "!", condition.instruction);
    open = guard;
    const Port element{each.port().bank, each.port().index / kElementWords};
    if (each.op == Op::Input && is_in_table(element.bank) && elements.insert(element).second)
      body += fmt::format("vec4 {} = element_at(LAUNCH_ARGUMENTS, {} + {}u);\n", name_of(element),
                          word_for(element.bank), element.index);
    const std::string_view type = gives_truth(each.op) ? "bool" : "real";
    if (!guard.empty()) declarations += fmt::format("{0} v{1} = AS({0}, 0);\n", type, id);
    body += fmt::format("{} v{} = {};\n", guard.empty() ? type : "", id, expression(routine, each));
  }
  body.append(open.size(), '}');
  for (const auto& [port, id] : routine.outputs) {
    reserve(port.bank, port.index + 1);
    const Instruction& value = routine.code[id];
    const std::string text = value.op != Op::Constant  ? fmt::format("v{}", id)
                             : port.bank != Bank::Flag ? literal(value.value)
                                                       : fmt::format("{}", value.value != 0);
    body +=
        fmt::format("lane.{} = {}{};\n", name_of(port), text, port.bank == Bank::Flag ? " ? 1u : 0u" : "");
  }
  return declarations + body;
}

void KernelWriter::add(std::string_view name, const Routine& routine) {
  functions_ += fmt::format(
      "FUNCTION Lane {}(LAUNCH_PARAMETERS, Lane lane, uint ahead, uint skip) {{\n{}return lane;\n}}\n", name,
      statements(routine));
}

// A flag is no bool, whose padding makes NVIDIA's OpenCL far slower.
std::string KernelWriter::text() const {
  std::string members;
  std::string zeros;
  for (const auto& [bank, words] : words_) {
    const std::string_view type = bank == Bank::Flag ? "uint" : "real";
    for (int index = 0; index < words; ++index) {
      members += fmt::format("{} {};\n", type, name_of({bank, index}));
      zeros += fmt::format("lane.{} = AS({}, 0);\n", name_of({bank, index}), type);
    }
  }
  return fmt::format(
      "STRUCT(Lane) {{\n{}}};\nFUNCTION Lane empty_lane() {{\nLane lane;\n{}return lane;\n}}\n{}", members,
      zeros, functions_);
}

}  // namespace mandelscope::routine
