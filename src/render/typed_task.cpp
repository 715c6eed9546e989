#include "render/typed_task.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "lowering/kernel_text.hpp"
#include "lowering/lower.hpp"
#include "model/deep_form.hpp"
#include "model/situation.hpp"

namespace mandelscope {
namespace {

std::string warning_for(Method method, const lowering::Program& program, double log2_pixel) {
  const bool is_float = method == Method::PlainFloat;
  if (log2_pixel < (is_float ? kLog2FloatPixel : kLog2DoublePixel) - kLog2WarningSlack) {
    return fmt::format("this view is too deep for {} precision{}", name_of(method),
                       is_float ? "" : ", which is the most that this typed formula can have");
  }
  return is_float && !program.suits_floats() ? "this formula has numbers that need double precision" : "";
}

// Far from zero, a number has fewer digits left for the pixels.
double log2_relative_pixel(const View& view, double log2_pixel) {
  const glm::dvec2 centre(view.centre.re.to_double(), view.centre.im.to_double());
  return log2_pixel - std::log2(std::max(1.0, glm::length(centre) / 2));
}

bool floats_resolve(const lowering::Program& program, double log2_pixel) {
  return log2_pixel >= kLog2FloatPixel && program.suits_floats();
}

}  // namespace

bool floats_suffice(const Scene& scene, Size picture, double log2_pixel) {
  return floats_resolve(
      lowering::lower(scene.fractal.typed->tree(), situation_of(scene, picture), {.binds_numbers = false}),
      log2_relative_pixel(scene.view, log2_pixel));
}

Scene as_iterated(const Scene& scene) {
  Scene result = scene;
  const std::optional<DeepForm> form = deep_form(scene.fractal);
  if (!form) return result;
  result.fractal = form->fractal;
  Formula& formula = result.fractal.formula;
  if (scene.extra_channels.has(Channel::Count) && form->bailout <= formula.escape_norm(0))
    formula = formula.stopping_at(form->bailout);
  return result;
}

void add_program(Task& task, const Scene& scene, double log2_pixel, Backend& backend,
                 const DeviceInfo& device) {
  const TypedFormula& formula = *scene.fractal.typed;
  const ChannelSet channels = task.channels.set;
  lowering::Request request{.binds_numbers = device.backend == BackendKind::Cpu,
                            .wants_z = channels.has_any({Channel::Stripe, Channel::Triangle, Channel::Trap,
                                                         Channel::Angle, Channel::Atom, Channel::Period})};
  if (channels.has(Channel::Distance))
    request.pixel_steps = {{{task.axes[0].x, task.axes[0].y}, {task.axes[1].x, task.axes[1].y}}};

  auto typed = std::make_shared<TypedTask>();
  typed->program = lowering::lower(formula.tree(), situation_of(scene, task.framing.picture), request);
  if (!request.binds_numbers) typed->kernel_text = lowering::kernel_text(typed->program);
  typed->depends_on_limit = depends_on_limit(formula);
  typed->depends_on_picture = depends_on_picture(formula);
  if (typed->depends_on_limit && !scene.iterations) task.limit = kAutomaticMaxit;

  log2_pixel = log2_relative_pixel(scene.view, log2_pixel);
  const lowering::Program& program = typed->program;
  if (scene.precision == Precision::Auto && device.has_doubles) {
    // Elsewhere a rounding is no mere shift of the pixel, so doubles are taken if they cost little.
    const bool is_tame = program.is_polynomial() && program.loop_reads_point();
    const bool floats_do = floats_resolve(program, log2_pixel);
    task.method =
        floats_do && (is_tame || !backend.has_fast_doubles()) ? Method::PlainFloat : Method::PlainDouble;
  }
  if (std::string warning = warning_for(task.method, program, log2_pixel); !warning.empty())
    task.warning = std::move(warning);
  if (task.warning.empty()) task.warning = formula.warning();
  task.typed = std::move(typed);
}

}  // namespace mandelscope
