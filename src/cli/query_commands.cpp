#include <array>

#include "cli/commands.hpp"
#include "cli/manuals.hpp"
#include "cli/reports.hpp"
#include "cli/values.hpp"
#include "cli/view_flags.hpp"
#include "formats/save.hpp"
#include "model/limits.hpp"
#include "orbit/formula_minibrot.hpp"
#include "platform/machine.hpp"

namespace mandelscope {
namespace {

Style style_of(const Arguments& arguments) {
  return arguments.has("--json") ? Style::Json : Style::Text;
}

Minibrot nearest_minibrot(const Scene& scene, const Progress& progress) {
  const std::uint64_t max_period = scene.iterations.value_or(kMaxIterations);
  const double log2_half_height = 1 - scene.view.zoom.log2_abs();
  if (auto found = find_minibrot(scene.fractal.formula, scene.view.centre, scene.view.transform,
                                 log2_half_height, max_period, progress))
    return *found;
  throw Failure(scene.iterations
                    ? fmt::format("no minibrot with a period up to {} is near this view", max_period)
                    : "no minibrot was found near this view");
}

}  // namespace

void info_command(const Arguments& arguments, Console& console) {
  console.print(describe(open_operand(arguments), style_of(arguments)));
}

void find_command(const Arguments& arguments, Console& console) {
  Scene scene = read_view_request(arguments).scene;
  if (scene.fractal.julia) throw InputError("find needs the formula's own set: a Julia set has no minibrots");
  const auto path = arguments.get("--output", parse_path);
  if (path && !is_scene_path(*path)) throw InputError("-o: find saves a scene, such as minibrot.mandelscope");
  if (path) check_can_save(*path, scene);
  const Minibrot minibrot = nearest_minibrot(scene, console.progress());
  console.print(describe(minibrot, style_of(arguments)));
  if (!path) return;
  scene.view.centre = minibrot.nucleus;
  scene.view.zoom = minibrot.zoom;
  scene.view.transform = minibrot.transform;
  scene.iterations.reset();
  console.warn(save_scene(*path, scene));
}

void devices_command(const Arguments& arguments, Console& console) {
  console.print(describe(list_devices({.helper = own_program()}), style_of(arguments)));
}

void manual_command(const Arguments& arguments, Console& console) {
  constexpr std::array kWriters{man_page, bash_completion, zsh_completion, fish_completion};
  console.print(kWriters.at(index_among(arguments.operands.front(), {"man", "bash", "zsh", "fish"}))());
}

}  // namespace mandelscope
