#include "render/plan/planner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "colour/channels/tally_plan.hpp"
#include "formula/catalogue/situation.hpp"
#include "render/plan/emulated_doubles.hpp"
#include "render/references/program_cache.hpp"
#include "render/references/reference_cache.hpp"
#include "render/references/skip_tally_cache.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::render {
namespace {

// A float places a pixel that is this many pixels from the centre to 1/16 pixel.
constexpr double kLog2FloatReach = 20;
// A few milliseconds, spent only on constants at the very edge of the Mandelbrot set.
constexpr std::uint64_t kCriticalSteps = 1 << 22;
// An orbit this short is tallied in a few milliseconds.
constexpr std::uint64_t kQuicklyTalliedSteps = 1 << 16;

// A warp's pixels differ in size, and a picture is planned as the flat view of its finest ones. The others
// only lie further from the reference. A tilt is left to the landscape, which draws flat scenes for its
// ground.
scene::Lens lens_of(const scene::View& view, const Framing& framing) {
  return view.warp == scene::Warp() ? scene::Lens() : scene::Lens(view, framing.picture, framing.section_end);
}

double log2_task_pixel(const scene::View& view, const Task& task) {
  return scene::log2_pixel_size(view, task.framing.picture) - task.lens.octaves();
}

// The size of a pixel in its narrowest direction, where the view is stretched.
double log2_finest_pixel(const scene::View& view, const Task& task) {
  const double longest = std::max(glm::length(view.transform[0]), glm::length(view.transform[1]));
  return log2_task_pixel(view, task) + std::log2(std::abs(glm::determinant(view.transform)) / longest);
}

double log2_radius(const scene::View& view, const Task& task) {
  const Size size = task.framing.picture;
  const int width = view.warp.form == scene::Form::Strip ? size.height : size.width;
  const glm::dvec2 right = view.transform[0] * (width / 2.0);
  const glm::dvec2 up = view.transform[1] * (size.height / 2.0);
  return log2_task_pixel(view, task) + std::log2(std::max(glm::length(right + up), glm::length(right - up)));
}

// The orbit of a line nearly always ends by itself, so under automatic iterations this only bounds the first
// wait. Other formulas have dearer steps, and more orbits that never end.
std::uint64_t automatic_orbit_steps(const graph::Recurrence& recurrence, double log2_pixel) {
  if (!recurrence.is_lines) return 1 << 14;
  return log2_pixel > -128 ? 1 << 20 : 1 << 24;
}

// A pixel's size in units of the centre's size: far from zero, a number has fewer digits left for the pixels.
// A line's orbit escapes from there at once.
double log2_relative_pixel(const scene::Scene& scene, const graph::Recurrence& recurrence, const Task& task) {
  const double centre = recurrence.is_lines ? 0 : std::abs(scene.view.centre.rounded());
  return log2_finest_pixel(scene.view, task) - std::log2(std::max(1.0, centre / 2));
}

// Whether only plain doubles can draw it better than plain floats do.
bool needs_doubles(const graph::Recurrence& recurrence, double log2_pixel) {
  return !recurrence.suits_floats || (log2_pixel < kLog2FloatPixel && !recurrence.can_be_perturbed());
}

std::string method_warning(const scene::Scene& scene, const Task& task, double log2_pixel) {
  const graph::Recurrence& recurrence = *task.recurrence;
  const bool is_float = task.method == Method::PlainFloat || task.method == Method::PerturbedFloat;
  if (!is_perturbed(task.method) &&
      log2_pixel < (is_float ? kLog2FloatPixel : kLog2DoublePixel) - kLog2WarningSlack) {
    return fmt::format(
        "this view is too deep for {} precision{}", name_of(task.method),
        recurrence.can_be_perturbed() ? "; auto draws it right"
        : recurrence.depends_on_picture
            ? ", and a formula that reads the screen or rand cannot be perturbed"
            : ", and this formula has too many variables to be perturbed, or a test that reads none");
  }
  if (task.method == Method::PerturbedFloat &&
      log2_radius(scene.view, task) > log2_finest_pixel(scene.view, task) + kLog2FloatReach)
    return "the stretch of this view is too great for floats; the CPU back end draws it in doubles";
  if (!task.framing.section_end && scene::sections_of(scene.view, task.framing.picture).size() > 1)
    return "a strip this long is right only in a saved picture, which is drawn in sections";
  if (is_float && !recurrence.suits_floats) return "this formula has numbers that need double precision";
  if (!task.warning.empty() || scene.fractal.formula.typed() == nullptr) return task.warning;
  return scene.fractal.formula.typed()->warning();
}

std::uint64_t first_automatic_limit(const scene::View& view) {
  return view.zoom.log2_abs() < 6 ? 1024 : 4096;
}

// A look can do without a layer, but raw output has nothing else to give.
void choose_channels(Task& task, const scene::Scene& scene) {
  task.channels = scene::channels_of(scene);
  for (const scene::Channel channel : scene::all_channels()) {
    if (scene.extra_channels.has(channel) && !task.channels.set.has(channel))
      throw InputError(
          fmt::format("the look has no {} that is a statistic of the orbit", scene::name_of(channel)));
    const std::string_view reason = scene::why_missing(channel, scene.fractal);
    if (reason.empty() || !task.channels.set.has(channel)) continue;
    const std::string lack = fmt::format("this formula has no {}: {}", scene::name_of(channel), reason);
    if (scene.extra_channels.has(channel)) throw InputError(lack);
    task.channels.set.remove(channel);
    task.warning = lack + "; the look is drawn without it";
  }
}

Task following(Task task, IterationLimit limit, const deep::ReferenceNeed& need,
               std::shared_ptr<const deep::Reference> reference) {
  const WideComplex offset = offset_from(*reference, need);
  task.origin = {offset.real(task.exponent), offset.imag(task.exponent)};
  if (limit.is_automatic && !task.recurrence->depends_on_limit) {
    task.limit = std::max(task.limit, std::min<std::uint64_t>(
                                          std::bit_ceil(4 * reference->steps_to_spread(need.log2_radius + 1)),
                                          scene::kMaxIterations));
    if (reference->is_cut) task.limit = std::min(task.limit, reference->built_for.steps);
  }
  if (reference->is_full && task.limit > reference->built_for.steps) {
    task.limit = reference->built_for.steps;
    if (!task.may_fall_short) {
      throw InputError(
          fmt::format("the reference orbit of this view is longer than {} steps, the most that fits on this "
                      "device; lower "
                      "the iteration limit",
                      task.limit));
    }
  }
  task.reference = std::move(reference);
  task.need = std::make_shared<deep::ReferenceNeed>(need);
  return task;
}

}  // namespace

bool needs_real_doubles(const scene::Scene& scene, Size size, const DeviceInfo& device) {
  const auto recurrence = catalogue::recurrence_of(scene.fractal);
  Task task{.framing = Framing::whole(size)};
  task.lens = lens_of(scene.view, task.framing);
  return device.has_doubles && device.emulates_doubles && scene.precision == scene::Precision::Auto &&
         needs_doubles(*recurrence, log2_relative_pixel(scene, *recurrence, task));
}

Planner::Planner(Backend& backend, ThreadPool& pool, bool shortcuts,
                 const std::filesystem::path& orbit_folder)
    : backend_(backend),
      device_(backend.device()),
      shortcuts_(shortcuts),
      references_(std::make_unique<ReferenceCache>(pool,
                                                   deep::ReferenceOptions{device_.max_orbit_bytes, shortcuts},
                                                   ReferenceStore::Rules{orbit_folder})),
      skip_tallies_(std::make_unique<SkipTallyCache>()),
      programs_(std::make_shared<ProgramCache>()) {}

Planner::~Planner() = default;

CriticalOrbit Planner::critical_orbit(const DecimalComplex& constant) const {
  const std::scoped_lock lock(julia_mutex_);
  if (!last_julia_ || last_julia_->first != constant) {
    last_julia_ = {constant,
                   critical_orbit_of({constant.re.to_double(), constant.im.to_double()}, kCriticalSteps)};
  }
  return last_julia_->second;
}

bool Planner::doubles_suffice(const scene::Scene& scene, const graph::Recurrence& recurrence,
                              double log2_pixel) const {
  if (!recurrence.starts_on_orbit()) return log2_pixel >= kLog2DoublePixel || !recurrence.can_be_perturbed();
  // For other lines, only a reference orbit can tell what rounding a Julia constant would do.
  if (!recurrence.is_quadratic()) return false;
  const CriticalOrbit orbit = critical_orbit(*recurrence.power_map->constant);
  const bool may_yet_feel_it =
      orbit.fate == CriticalOrbit::Fate::Unknown && scene.iterations > kCriticalSteps;
  // An orbit that passes zero squares the distance between pixels, with no c to keep them apart.
  return 2 * log2_pixel >= kLog2DoublePixel && !orbit.feels_rounding && !may_yet_feel_it;
}

Method Planner::method_for(const scene::Scene& scene, const graph::Recurrence& recurrence,
                           double log2_pixel) const {
  if (scene.precision == scene::Precision::Float) return Method::PlainFloat;
  if (scene.precision == scene::Precision::Double) {
    if (device_.has_doubles) return Method::PlainDouble;
    throw InputError(
        fmt::format("precision double needs doubles, which are off or missing on {}", device_.name));
  }
  const auto has_fast_doubles = [&] { return device_.has_doubles && backend_.has_fast_doubles(); };
  // Rounding the constant of a line's Julia set is no shift of the pixel but another set, at any zoom.
  if (log2_pixel >= kLog2FloatPixel && recurrence.suits_floats && !recurrence.starts_on_orbit()) {
    // Nor is it a mere shift outside a polynomial's parameter plane, so there doubles are taken if they cost
    // little.
    const bool is_tame =
        recurrence.has_modest_factors && recurrence.is_polynomial && recurrence.loop_reads_point;
    return is_tame || !has_fast_doubles() ? Method::PlainFloat : Method::PlainDouble;
  }
  const bool is_worth_doubles =
      needs_doubles(recurrence, log2_pixel) ? device_.has_doubles : has_fast_doubles();
  if (is_worth_doubles && doubles_suffice(scene, recurrence, log2_pixel)) return Method::PlainDouble;
  if (!recurrence.can_be_perturbed() || (log2_pixel >= kLog2FloatPixel && !recurrence.is_lines))
    return Method::PlainFloat;
  const bool perturb_doubles = device_.backend == BackendKind::Cpu && device_.has_doubles;
  return perturb_doubles ? Method::PerturbedDouble : Method::PerturbedFloat;
}

void Planner::add_program(Task& task) const {
  const scene::ChannelSet channels = task.channels.set;
  const bool is_cpu = device_.backend == BackendKind::Cpu;
  // A device has no plain loop for z^2 + c that keeps a tally.
  if (task.recurrence->is_quadratic() && (is_cpu || is_perturbed(task.method) || channels.empty())) return;
  const bool is_double = task.method == Method::PlainDouble || task.method == Method::PerturbedDouble;
  const program::Request request{.type = is_double ? routine::NumberType::Double : routine::NumberType::Float,
                                 .is_wide = task.method == Method::PlainFloat &&
                                            !task.recurrence->has_modest_factors &&
                                            !task.recurrence->is_lines,
                                 .has_groups = is_cpu,
                                 .wants_points = (channels.bits() & (TALLY_POINTS | CHANNEL_ANGLE)) != 0,
                                 .wants_slopes = channels.has(scene::Channel::Multiplier),
                                 .wants_gradient = channels.has(scene::Channel::Distance)};
  task.programs = programs_;
  task.max_orbit_bytes = device_.max_orbit_bytes;
  task.program = is_perturbed(task.method)
                     ? programs_->perturbed(*programs_->exact(task.recurrence, false), request)
                     : programs_->plain(task.recurrence, request);
}

deep::ReferenceNeed Planner::need_of(const scene::Scene& scene, const Task& task,
                                     IterationLimit limit) const {
  const double log2_pixel = log2_finest_pixel(scene.view, task);
  const std::uint64_t steps = limit.is_automatic
                                  ? std::max(automatic_orbit_steps(*task.recurrence, log2_pixel), task.limit)
                                  : limit.steps;
  // A formula shares its orbits with every other way to write it.
  return {scene.view.centre,
          catalogue::as_lines(scene.fractal).value_or(scene.fractal),
          log2_pixel,
          log2_radius(scene.view, task),
          steps,
          task.program ? programs_->exact(task.recurrence, false) : nullptr};
}

Task Planner::outline(const scene::Scene& scene, const Framing& framing, IterationLimit limit) const {
  const scene::View& view = scene.view;
  Task task;
  task.recurrence = scene.fractal.formula.recurrence(scene::situation_of(scene, framing.picture));
  const graph::Recurrence& recurrence = *task.recurrence;
  task.framing = framing;
  task.lens = lens_of(view, framing);
  const double log2_pixel = log2_relative_pixel(scene, recurrence, task);
  task.method = method_for(scene, recurrence, log2_pixel);
  task.limit = limit.is_automatic ? std::max(limit.steps, first_automatic_limit(view)) : limit.steps;
  if (recurrence.depends_on_limit && !scene.iterations) task.limit = catalogue::kAutomaticMaxit;
  task.may_fall_short = !scene.iterations;
  task.shortcuts = shortcuts_;
  choose_channels(task, scene);
  const std::optional<DecimalComplex> constant =
      recurrence.starts_on_orbit() ? recurrence.power_map->constant : scene.fractal.julia;
  task.julia = constant || recurrence.starts_on_orbit();
  if (constant) task.julia_constant = {constant->re.to_double(), constant->im.to_double()};
  if (constant && recurrence.is_quadratic()) {
    const CriticalOrbit orbit = critical_orbit(*constant);
    if (orbit.fate == CriticalOrbit::Fate::Escapes) task.dust_steps = orbit.steps;
  }

  const WideComplex right =
      scene::flat_offset(view, framing.picture, {1, 0}).times_power_of_two(-task.lens.octaves());
  const WideComplex down =
      scene::flat_offset(view, framing.picture, {0, 1}).times_power_of_two(-task.lens.octaves());
  if (is_perturbed(task.method)) {
    task.exponent = std::max(right.exponent, down.exponent);
  } else {
    task.origin = {view.centre.re.to_double(), view.centre.im.to_double()};
  }
  task.axes = {right.real(task.exponent), right.imag(task.exponent), down.real(task.exponent),
               down.imag(task.exponent)};
  task.warning = method_warning(scene, task, log2_pixel);
  // Every task is made here, so no other path can lead Auto to such a kernel.
  if (task.method == Method::PlainDouble && scene.precision == scene::Precision::Auto &&
      device_.emulates_doubles) {
    throw NeedsRealDoubles(fmt::format(
        "this view needs doubles, which {} only emulates; the CPU back end draws it, and precision "
        "double waits for them",
        device_.name));
  }
  add_program(task);
  return task;
}

Task Planner::with_skip_tallies(Task task, const Progress& progress) const {
  task.skip_tallies = SkipTallyCache::is_needed(*task.reference, task.channels)
                          ? skip_tallies_->find_or_build(task.reference, task.channels, progress)
                          : nullptr;
  return task;
}

Task Planner::plan(const scene::Scene& scene, const Framing& framing, IterationLimit limit,
                   const Progress& progress) const {
  Task task = outline(scene, framing, limit);
  if (!is_perturbed(task.method)) return task;
  const deep::ReferenceNeed need = need_of(scene, task, limit);
  return with_skip_tallies(
      following(std::move(task), limit, need, references_->find_or_build(need, progress)), progress);
}

std::optional<Task> Planner::plan_if_ready(const scene::Scene& scene, const Framing& framing,
                                           IterationLimit limit, Fit fit) const {
  Task task = outline(scene, framing, limit);
  if (!is_perturbed(task.method)) return task;
  const deep::ReferenceNeed need = need_of(scene, task, limit);
  auto reference = references_->find(need, fit == Fit::Rough);
  if (!reference) return std::nullopt;
  // A refusal is left to `plan`.
  if (reference->is_full && !task.may_fall_short && task.limit > reference->built_for.steps)
    return std::nullopt;
  if (reference->steps > kQuicklyTalliedSteps && SkipTallyCache::is_needed(*reference, task.channels) &&
      !skip_tallies_->find(reference, task.channels)) {
    return std::nullopt;
  }
  return with_skip_tallies(following(std::move(task), limit, need, std::move(reference)), {});
}

std::string Planner::warning_for(const scene::Scene& scene, Size picture) const {
  return outline(scene, Framing::whole(picture), IterationLimit::of(scene)).warning;
}

Task Planner::raised(const Task& task, std::uint64_t limit, const Progress& progress) const {
  Task result = task;
  result.limit = limit;
  if (!task.reference || task.reference->is_long_enough_for(limit)) return result;
  deep::ReferenceNeed need = *task.need;
  need.steps = limit;
  return with_skip_tallies(
      following(std::move(result), {limit}, need, references_->find_or_build(need, progress)), progress);
}

void Planner::forget_orbits(std::shared_ptr<const deep::Reference> kept) const {
  references_->keep_only(std::move(kept));
}

}  // namespace mandelscope::render
