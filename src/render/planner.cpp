#include "render/planner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "render/emulated_doubles.hpp"
#include "render/reference_cache.hpp"
#include "render/skip_tally_cache.hpp"
#include "render/typed_task.hpp"

namespace mandelscope {
namespace {

// A float places a pixel that is this many pixels from the centre to 1/16 pixel.
constexpr double kLog2FloatReach = 20;
// A few milliseconds, spent only on constants at the very edge of the Mandelbrot set.
constexpr std::uint64_t kCriticalSteps = 1 << 22;
// An orbit this short is tallied in a few milliseconds.
constexpr std::uint64_t kQuicklyTalliedSteps = 1 << 16;

// Of the narrowest direction, where the view is stretched.
double log2_finest_pixel(const View& view, Size size) {
  const double longest = std::max(glm::length(view.transform[0]), glm::length(view.transform[1]));
  return log2_pixel_size(view, size) + std::log2(std::abs(glm::determinant(view.transform)) / longest);
}

double log2_radius(const View& view, Size size) {
  const glm::dvec2 right = view.transform[0] * (size.width / 2.0);
  const glm::dvec2 up = view.transform[1] * (size.height / 2.0);
  return log2_pixel_size(view, size) + std::log2(std::max(glm::length(right + up), glm::length(right - up)));
}

// An orbit nearly always ends by itself, so under automatic iterations this only bounds the first wait.
std::uint64_t automatic_orbit_steps(double log2_pixel) {
  return log2_pixel > -128 ? 1 << 20 : 1 << 24;
}

ReferenceNeed need_of(const Scene& scene, Size size, IterationLimit limit) {
  const double log2_pixel = log2_finest_pixel(scene.view, size);
  return {scene.view.centre, scene.fractal, log2_pixel, log2_radius(scene.view, size),
          limit.is_automatic ? std::max(automatic_orbit_steps(log2_pixel), limit.steps) : limit.steps};
}

std::uint64_t first_automatic_limit(const View& view) {
  return view.zoom.log2_abs() < 6 ? 1024 : 4096;
}

// A look can do without a layer, but raw output has nothing else to give.
void choose_channels(Task& task, const Scene& scene) {
  task.channels = channels_of(scene);
  for (const Channel channel : all_channels()) {
    const std::string_view reason = why_missing(channel, scene.fractal);
    if (reason.empty() || !task.channels.set.has(channel)) continue;
    const std::string lack = fmt::format("this formula has no {}: {}", name_of(channel), reason);
    if (scene.extra_channels.has(channel)) throw InputError(lack);
    task.channels.set.remove(channel);
    task.warning = lack + "; the look is drawn without it";
  }
}

Task following(Task task, IterationLimit limit, const ReferenceNeed& need,
               std::shared_ptr<const Reference> reference) {
  const WideComplex offset = offset_from(*reference, need);
  task.origin = {offset.real(task.exponent), offset.imag(task.exponent)};
  if (limit.is_automatic) {
    task.limit = std::max(task.limit, std::bit_ceil(4 * reference->steps_to_spread(need.log2_radius + 1)));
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
  task.need = std::make_shared<ReferenceNeed>(need);
  return task;
}

}  // namespace

bool needs_real_doubles(const Scene& scene, Size size, const DeviceInfo& device) {
  return device.has_doubles && device.emulates_doubles && scene.precision == Precision::Auto &&
         as_iterated(scene).fractal.typed &&
         !floats_suffice(scene, size, log2_finest_pixel(scene.view, size));
}

Planner::Planner(Backend& backend, ThreadPool& pool, bool shortcuts,
                 const std::filesystem::path& orbit_folder)
    : backend_(backend),
      device_(backend.device()),
      shortcuts_(shortcuts),
      references_(std::make_unique<ReferenceCache>(pool, ReferenceOptions{device_.max_orbit_bytes, shortcuts},
                                                   ReferenceStore::Rules{orbit_folder})),
      skip_tallies_(std::make_unique<SkipTallyCache>()) {}

Planner::~Planner() = default;

CriticalOrbit Planner::critical_orbit(const DecimalComplex& constant) const {
  const std::scoped_lock lock(julia_mutex_);
  if (!last_julia_ || last_julia_->first != constant) {
    last_julia_ = {constant,
                   critical_orbit_of({constant.re.to_double(), constant.im.to_double()}, kCriticalSteps)};
  }
  return last_julia_->second;
}

Method Planner::method_for(const Scene& scene, double log2_pixel) const {
  if (scene.precision == Precision::Float) return Method::PlainFloat;
  if (scene.precision == Precision::Double) {
    if (device_.has_doubles) return Method::PlainDouble;
    throw InputError(
        fmt::format("precision double needs doubles, which are off or missing on {}", device_.name));
  }
  if (scene.fractal.typed) return Method::PlainFloat;  // until its program is known
  // Rounding a Julia constant is no shift of the pixel but another set, so float is not enough at any zoom.
  if (log2_pixel >= kLog2FloatPixel && !scene.fractal.julia) return Method::PlainFloat;
  // A Julia orbit that passes zero squares the distance between pixels, with no c to keep them apart.
  const double log2_least_gap = scene.fractal.julia ? 2 * log2_pixel : log2_pixel;
  bool doubles_suffice = log2_least_gap >= kLog2DoublePixel;
  if (scene.fractal.julia && !scene.fractal.formula.is_quadratic()) {
    doubles_suffice = false;  // only a reference orbit can tell what rounding the constant would do
  } else if (scene.fractal.julia) {
    // Doubles are not enough either where the orbit of zero shows their rounding, or might still.
    const CriticalOrbit orbit = critical_orbit(*scene.fractal.julia);
    const bool goes_on = orbit.fate == CriticalOrbit::Fate::Unknown && scene.iterations > kCriticalSteps;
    doubles_suffice &= !orbit.feels_rounding && !goes_on;
  }
  if (doubles_suffice && device_.has_doubles && backend_.has_fast_doubles()) return Method::PlainDouble;
  const bool perturb_doubles = device_.backend == BackendKind::Cpu && device_.has_doubles;
  return perturb_doubles ? Method::PerturbedDouble : Method::PerturbedFloat;
}

Task Planner::outline(const Scene& scene, const Framing& framing, IterationLimit limit) const {
  const View& view = scene.view;
  const double log2_pixel = log2_finest_pixel(view, framing.picture);
  Task task;
  task.method = method_for(scene, log2_pixel);
  task.framing = framing;
  task.limit = limit.is_automatic ? std::max(limit.steps, first_automatic_limit(view)) : limit.steps;
  task.may_fall_short = !scene.iterations;
  task.shortcuts = shortcuts_;
  task.formula = scene.fractal.formula;
  choose_channels(task, scene);
  task.julia = scene.fractal.julia.has_value();
  if (const auto& constant = scene.fractal.julia) {
    task.julia_constant = {constant->re.to_double(), constant->im.to_double()};
  }
  if (task.julia && task.formula.is_quadratic() && !scene.fractal.typed) {
    const CriticalOrbit orbit = critical_orbit(*scene.fractal.julia);
    if (orbit.fate == CriticalOrbit::Fate::Escapes) task.dust_steps = orbit.steps;
  }

  const glm::dvec2 middle = centre_of(framing.picture);
  const WideComplex right = offset_at(view, framing.picture, middle + glm::dvec2(1, 0));
  const WideComplex down = offset_at(view, framing.picture, middle + glm::dvec2(0, 1));
  if (is_perturbed(task.method)) {
    task.exponent = std::max(right.exponent, down.exponent);
    if (task.method == Method::PerturbedFloat &&
        log2_radius(view, framing.picture) > log2_pixel + kLog2FloatReach) {
      task.warning = "the stretch of this view is too great for floats; the CPU back end draws it in doubles";
    }
  } else {
    task.origin = {view.centre.re.to_double(), view.centre.im.to_double()};
    const bool is_float = task.method == Method::PlainFloat;
    if (!scene.fractal.typed &&
        log2_pixel < (is_float ? kLog2FloatPixel : kLog2DoublePixel) - kLog2WarningSlack) {
      task.warning =
          fmt::format("this view is too deep for {} precision; auto draws it right", name_of(task.method));
    }
  }
  task.axes = {right.real(task.exponent), right.imag(task.exponent), down.real(task.exponent),
               down.imag(task.exponent)};
  if (scene.fractal.typed) add_program(task, scene, log2_pixel, backend_, device_);
  // Every task is made here, so no other path can lead Auto to such a kernel.
  if (task.method == Method::PlainDouble && scene.precision == Precision::Auto && device_.emulates_doubles) {
    throw NeedsRealDoubles(fmt::format(
        "this view needs doubles, which {} only emulates; the CPU back end draws it, and precision "
        "double waits for them",
        device_.name));
  }
  return task;
}

Task Planner::with_skip_tallies(Task task, const Progress& progress) const {
  task.skip_tallies = SkipTallyCache::is_needed(*task.reference, task.channels)
                          ? skip_tallies_->find_or_build(task.reference, task.channels, progress)
                          : nullptr;
  return task;
}

Task Planner::plan(const Scene& given, const Framing& framing, IterationLimit limit,
                   const Progress& progress) const {
  const Scene scene = as_iterated(given);
  Task task = outline(scene, framing, limit);
  if (!is_perturbed(task.method)) return task;
  const ReferenceNeed need = need_of(scene, framing.picture, limit);
  return with_skip_tallies(
      following(std::move(task), limit, need, references_->find_or_build(need, progress)), progress);
}

std::optional<Task> Planner::plan_if_ready(const Scene& given, const Framing& framing, IterationLimit limit,
                                           Fit fit) const {
  const Scene scene = as_iterated(given);
  Task task = outline(scene, framing, limit);
  if (!is_perturbed(task.method)) return task;
  const ReferenceNeed need = need_of(scene, framing.picture, limit);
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

std::string Planner::warning_for(const Scene& scene, Size picture) const {
  return outline(as_iterated(scene), Framing::whole(picture), IterationLimit::of(scene)).warning;
}

Task Planner::raised(const Task& task, std::uint64_t limit, const Progress& progress) const {
  Task result = task;
  result.limit = limit;
  if (!task.reference || task.reference->is_long_enough_for(limit)) return result;
  ReferenceNeed need = *task.need;
  need.steps = limit;
  return with_skip_tallies(
      following(std::move(result), {limit}, need, references_->find_or_build(need, progress)), progress);
}

void Planner::forget_orbits(std::shared_ptr<const Reference> kept) const {
  references_->keep_only(std::move(kept));
}

}  // namespace mandelscope
