#include "formula/catalogue/situation.hpp"
#include "formula/program/program.hpp"
#include "formula/routine/kernel_text.hpp"
#include "formula/syntax/orbit.hpp"
#include "fuzzer.hpp"
#include "modules.hpp"

namespace {

void write_kernel(const mandelscope::program::Program& program) {
  mandelscope::routine::KernelWriter writer(program.request.type);
  writer.add("start", program.start);
  for (const auto& step : program.steps) writer.add("step", step);
  for (const auto& step : program.fast_steps) writer.add("fast_step", step);
  writer.add("end", program.end);
  writer.text();
}

}  // namespace

// Whatever the parser accepts, all that follows it must take too.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mandelscope;
  return allowing_refusal(data, size, [](std::string_view text) {
    for (const Notation notation : {notation_of(text), Notation::Fractint}) {
      const TypedFormula formula(std::string(text), notation);
      const Fractal fractal{.formula = formula};
      as_lines(fractal);
      formula.home();
      const auto recurrence = recurrence_of(fractal);
      const program::Request request{.wants_points = true, .wants_gradient = true};
      write_kernel(program::plain_program(*recurrence, request));
      if (recurrence->can_be_perturbed())
        write_kernel(program::perturbed_program(passes::Perturbation(recurrence, false), request));
      syntax::Orbit orbit(formula.tree(), situation_of(fractal), {WideComplex(0.25, 0.5), 64});
      orbit.pass();
      orbit.value_with(1);
    }
  });
}
