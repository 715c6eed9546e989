#include "fuzzer.hpp"
#include "language/orbit.hpp"
#include "lowering/kernel_text.hpp"
#include "lowering/lower.hpp"
#include "model/deep_form.hpp"
#include "model/situation.hpp"

// Whatever the parser accepts, all that follows it must take too.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mandelscope;
  return allowing_refusal(data, size, [](std::string_view text) {
    const TypedFormula formula{std::string(text)};
    const Fractal fractal{.typed = formula};
    deep_form(fractal);
    kernel_text(lowering::lower(formula.tree(), situation_of(fractal),
                                {.binds_numbers = false, .wants_z = true, .pixel_steps = {{{1, {0, -1}}}}}));
    language::Orbit orbit(formula.tree(), situation_of(fractal), {0.25, 0.5});
    orbit.pass();
    orbit.value_with(1);
  });
}
