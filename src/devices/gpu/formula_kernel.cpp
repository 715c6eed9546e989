#include "devices/gpu/formula_kernel.hpp"

#include <fmt/format.h>

#include "base/geometry.hpp"
#include "formula/routine/kernel_text.hpp"
#include "resources/resources.hpp"

namespace mandelscope::devices {
namespace {

using program::Program;
using routine::Bank;
using routine::KernelWriter;

// Longer blocks test less often, but take more steps twice.
constexpr std::size_t kUsualBlock = 8;
// A guarded block is never undone. With many divisors: it sees a cycle whose period divides its steps.
constexpr std::size_t kGuardedBlock = 12;
// Up to this cost, counting the steps is a large part of a loop.
constexpr double kShortStepCost = 40;
// And up to this one, the tests at the end are a large part of a block.
constexpr double kShortBlockCost = 128;
// In fast steps. Less would let a thread's searches for skips pass llvmpipe's cap on loops.
constexpr double kLeastWideMoveCost = 6;

bool is_perturbed(const Program& program) {
  return !program.fast_steps.empty();
}

// Where it is saved.
int words_before_state(const Program& program) {
  return is_perturbed(program) ? 2 : 0;
}

double dearest(const std::vector<routine::Routine>& routines) {
  return std::ranges::max_element(routines, {}, &routine::Routine::cost)->cost();
}

KernelWriter routines_of(const Program& program) {
  KernelWriter writer(program.request.type);
  writer.reserve(Bank::Own, program.own_words);
  writer.reserve(Bank::State, program.state_words);
  writer.reserve(Bank::Result, program.result_words);
  writer.reserve(Bank::View, VIEW_WORDS);
  writer.reserve(Bank::Flag, FLAGS);
  writer.add("start", program.start);
  writer.add("end", program.end);
  writer.add("remember", program.remember);
  writer.add("watch", program.watch);
  for (std::size_t phase = 0; phase < program.steps.size(); ++phase) {
    writer.add(fmt::format("step{}", phase), program.steps[phase]);
    if (is_perturbed(program)) writer.add(fmt::format("fast_step{}", phase), program.fast_steps[phase]);
  }
  if (!is_perturbed(program)) return writer;
  writer.add("to_fast", program.to_fast);
  writer.add("to_wide", program.to_wide);
  writer.add("measure", program.measure);
  writer.add("skip_over", program.skip);
  writer.add("arrive", program.arrive);
  writer.add("plain_step", program.plain_step);
  writer.add("plain_fast_step", program.plain_fast_step);
  return writer;
}

std::string step_in_phase(std::size_t phases) {
  std::string text = "FUNCTION Lane step_in_phase(LAUNCH_PARAMETERS, Lane lane, uint ahead, uint phase) {\n";
  for (std::size_t phase = 1; phase < phases; ++phase)
    text +=
        fmt::format("if (phase == {0}u) lane = step{0}(LAUNCH_ARGUMENTS, lane, ahead, 0u); else\n", phase);
  return text + "lane = step0(LAUNCH_ARGUMENTS, lane, ahead, 0u);\nreturn lane;\n}\n";
}

// Whole turns through the phases.
std::string block_of(std::size_t phases, std::string_view routine) {
  const std::size_t steps = divide_rounding_up(kUsualBlock, phases) * phases;
  std::string text = fmt::format("#define BLOCK_STEPS {}u\n#define BLOCK", steps);
  for (std::size_t step = 0; step < steps; ++step)
    text += fmt::format(" STEP({0}u, {1}{0})", step % phases, routine);
  return text + "\n";
}

std::string perturbed_definitions(const Program& program, std::size_t variables) {
  std::string text =
      fmt::format("#define IS_GUARDED {}\n#define WIDE_MOVE_COST {:.0f}u\n", program.can_doubt,
                  std::max(kLeastWideMoveCost, dearest(program.steps) / dearest(program.fast_steps)));
  text += fmt::format("#define ROW_ELEMENTS {}u\n", program.row_slots);
  text += program.can_doubt ? fmt::format("#define GUARDED\n#define BLOCK_STEPS {}u\n", kGuardedBlock)
                            : block_of(program.steps.size(), "fast_step");
  if (!program.skip.outputs.empty())
    text +=
        fmt::format("#define SKIP_ELEMENTS {}u\n", program::SkipLayout{variables}.words() / ELEMENT_WORDS);
  text += "#define EACH_DELTA(TAKE)";
  for (int word = 0; word < program.delta_words; ++word) {
    text += fmt::format(" TAKE({}, {}, {})", KernelWriter::name_of({Bank::State, word}),
                        KernelWriter::name_of({Bank::Result, RESULT_REBASED + word}),
                        KernelWriter::name_of({Bank::Result, RESULT_REBASED + program.delta_words + word}));
  }
  return text + "\n";
}

std::string definitions(const Program& program, const graph::Recurrence& recurrence) {
  std::string text = fmt::format(
      "#define PHASES {}u\n#define IS_PERTURBED {}\n#define CAN_DOUBT {}\n#define STARTS_ON_ORBIT "
      "{}\n#define EACH_STATE(TAKE)",
      program.steps.size(), is_perturbed(program), program.can_doubt, recurrence.starts_on_orbit());
  for (int word = 0; word < program.state_words; ++word) {
    const int place = word + words_before_state(program);
    text +=
        fmt::format(" TAKE({}u, {}, {})", place, "xy"[place % 2], KernelWriter::name_of({Bank::State, word}));
  }
  text += "\n";
  if (is_perturbed(program)) return text + perturbed_definitions(program, recurrence.variables.size());
  if (dearest(program.steps) <= kShortStepCost) text += "#define SHORT_STEP\n";
  if (!recurrence.power_map || program.request.is_wide) return text;
  if (dearest(program.steps) * static_cast<double>(std::max(kUsualBlock, program.steps.size())) <=
      kShortBlockCost)
    text += "#define SHORT_BLOCK\n";
  return text + block_of(program.steps.size(), "step");
}

template <typename Real>
std::vector<std::byte> bytes_as(const std::vector<double>& values) {
  const std::vector<Real> reals(values.begin(), values.end());
  const std::span bytes = std::as_bytes(std::span(reals));
  return {bytes.begin(), bytes.end()};
}

}  // namespace

FormulaKernel::FormulaKernel(const Program& program, const graph::Recurrence& recurrence) {
  const KernelWriter writer = routines_of(program);
  const bool is_double = program.request.type == routine::NumberType::Double;
  text = definitions(program, recurrence) + shader_source("formula/reals.h") + writer.text() +
         step_in_phase(program.steps.size()) +
         shader_source(is_perturbed(program) ? "formula/perturbed.h" : "formula/plain.h");
  uniforms = is_double ? bytes_as<double>(writer.uniforms()) : bytes_as<float>(writer.uniforms());
  state_bytes =
      sizeof(double) * (is_double ? program.state_words
                                  : divide_rounding_up(program.state_words + words_before_state(program), 2));
  step_cost = is_perturbed(program) ? dearest(program.fast_steps) : program.cost();
}

}  // namespace mandelscope::devices
