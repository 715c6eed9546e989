#include "render/plan/iteration_limit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "deep/reference/reference.hpp"
#include "render/plan/critical_orbit.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::render {
namespace {

constexpr std::uint64_t kFirstStage = 1 << 16;
constexpr std::uint64_t kStageFactor = 16;

// Shares of a picture.
constexpr double kNoticeable = 1.0 / 5000;
constexpr double kPatch = 1.0 / 200;

// Late escapes that are rarer than this among the stopped pixels are strays from a chaotic interior.
constexpr double kStraysOfStopped = 1.0 / 32;
// Rarer than this among the escaped ones, they would not change the picture either. The Buffalo's home view
// has the most of any named formula's: 1 in 120 in a square picture.
constexpr double kStraysOfEscaped = 1.0 / 80;

// A pass, in shares of its picture.
struct Shares {
  double stopped = 0;
  double escaped = 0;
  double late = 0;     // escaped in the upper half of the limit
  double earlier = 0;  // in the quarter below that

  Shares(const Task& task, const PassResult& pass) {
    const colour::Statistics& statistics = pass.statistics;
    const auto samples = static_cast<double>(
        std::max<std::size_t>({pass.samples, statistics.escaped + statistics.stopped, 1}));
    stopped = static_cast<double>(statistics.stopped) / samples;
    escaped = static_cast<double>(statistics.escaped) / samples;
    if (statistics.escaped == 0) return;
    const auto above = [&](double value) { return escaped * (1 - statistics.share_below(value)); };
    late = above(static_cast<double>(task.limit) / 2);
    earlier = above(static_cast<double>(task.limit) / 4) - late;
  }
};

// Where a formula folds or is typed, some orbits wander for ever, and are never recognised as interior.
bool has_unrecognised_interior(const Task& task) {
  return !task.recurrence->is_conformal || !task.recurrence->is_lines;
}

// Whether an orbit that was cut is worth following further. Near a parabolic point its derivative grows only
// as a power of the steps, and it may need more of them than can ever be counted.
bool is_getting_somewhere(const deep::Reference& reference) {
  if (reference.steps < 1 << 24 || reference.approaches.empty()) return reference.steps < 1 << 24;
  const double reached = reference.approaches.back().log2_radius;
  return reached < std::max(0.45 * reference.built_for.log2_radius, -3.5 * std::log2(reference.steps));
}

// The limit under which the first of a few points of a plain view escapes, if that is not too far off.
std::optional<std::uint64_t> limit_from_probes(const Task& task) {
  const glm::dvec2 half(task.framing.picture.width / 2.0, task.framing.picture.height / 2.0);
  for (const glm::dvec2 where : {glm::dvec2(0, 0), {-1, -1}, {1, 1}, {-1, 1}, {1, -1}}) {
    const CriticalOrbit orbit = critical_orbit_of(task.origin + task.axes * (where * half), 1 << 24);
    if (orbit.fate == CriticalOrbit::Fate::Escapes) return std::bit_ceil(2 * orbit.steps);
  }
  return std::nullopt;
}

std::uint64_t limit_while_black(const Task& task) {
  constexpr std::uint64_t kAlwaysTried = 1 << 20;
  constexpr std::uint64_t kPeriodsTried = 256;
  const deep::Reference* reference = task.reference.get();
  if (!task.recurrence->is_lines && reference == nullptr)
    return task.limit < kAlwaysTried / 64 ? 4 * task.limit : 0;
  if (task.limit < kAlwaysTried || task.dust_steps > task.limit / 4) return 4 * task.limit;
  if (reference == nullptr)
    return task.julia || !task.recurrence->is_quadratic() ? 0 : limit_from_probes(task).value_or(0);
  if (!reference->is_cut) return task.limit < kPeriodsTried * reference->steps ? 4 * task.limit : 0;
  // A cut orbit is traced afresh each time, hence the longer stride.
  return is_getting_somewhere(*reference) ? 16 * task.limit : 0;
}

// Whether the next pass would cost about what a picture of this place may be expected to.
bool is_in_proportion(const Task& task, const Shares& shares, double typical_steps) {
  // Skips make a way along the whole orbit cost a few thousand steps, however long it is.
  const double cost_of_a_step = task.reference && task.shortcuts
                                    ? std::min(1.0, 0x1p12 / static_cast<double>(task.reference->steps + 1))
                                : !task.recurrence->is_lines ? std::max(1.0, task.program->cost() / 4)
                                                             : 1;
  const auto limit = static_cast<double>(task.limit);
  const bool is_bearable = 3 * limit * shares.stopped < 0x1p17 / cost_of_a_step + 8 * typical_steps;
  // A few slow pixels run one step after another, however many cores there are.
  return is_bearable && limit < 0x1p22 / cost_of_a_step + 16 * typical_steps;
}

std::uint64_t wanted_limit(const Task& task, const PassResult& pass) {
  if (pass.statistics.escaped == 0) return limit_while_black(task);
  const Shares shares(task, pass);
  const double median = pass.statistics.quantile(0.5);
  // Interior points get recognised as such, so a patch of stopped ones, or a last few, may yet escape.
  const bool worth_finishing = task.shortcuts && task.recurrence->is_lines &&
                               (shares.stopped > kPatch || shares.late > shares.stopped / 8) &&
                               static_cast<double>(task.limit) < std::min(128 * median, 0x1p19 + 16 * median);
  // The few that leave a chaotic interior late do not repay iterating all of it.
  const double least =
      std::max(kNoticeable, has_unrecognised_interior(task) ? shares.stopped * kStraysOfStopped : 0);
  const bool would_show = (task.dust_steps > 0 ? shares.stopped : shares.late) > least;
  const double typical_steps = std::max(median, static_cast<double>(task.dust_steps));
  return worth_finishing || (would_show && is_in_proportion(task, shares, typical_steps)) ? 4 * task.limit
                                                                                          : 0;
}

std::optional<std::uint64_t> next_limit(const Task& task, const PassResult& pass) {
  if (pass.statistics.stopped == 0 || task.recurrence->depends_on_limit) return std::nullopt;
  const bool is_full = task.reference && task.reference->is_full;
  const std::uint64_t limit =
      std::min(wanted_limit(task, pass), is_full ? task.reference->built_for.steps : scene::kMaxIterations);
  return limit > task.limit ? std::optional(limit) : std::nullopt;
}

}  // namespace

double undecided_share(const Task& task, const PassResult& pass) {
  const Shares shares(task, pass);
  if (pass.statistics.escaped == 0 || task.dust_steps > 0) return shares.stopped;
  const double most_strays = std::min(shares.stopped * kStraysOfStopped, shares.escaped * kStraysOfEscaped);
  if (has_unrecognised_interior(task) && shares.late < most_strays) return 0;
  if (shares.late >= shares.earlier) return shares.late > kNoticeable ? shares.stopped : 0;
  // Each doubling of the limit would bring that much less than the last.
  const double ratio = shares.late / shares.earlier;
  return std::min(shares.stopped, shares.late * ratio / (1 - ratio));
}

IterationLimit LimitSchedule::first(const scene::Scene& scene) const {
  if (!scene.iterations) return {carried_, true};
  if (fixed_ == FixedLimit::AtOnce) return {*scene.iterations};
  return {std::min(*scene.iterations, std::max(carried_, kFirstStage))};
}

std::optional<std::uint64_t> LimitSchedule::after(const scene::Scene& scene, const Task& task,
                                                  const PassResult& pass) {
  const colour::Statistics& statistics = pass.statistics;
  const std::optional<std::uint64_t> next = next_limit(task, pass);
  if (next) {
    // A shallow view that is all black is mostly interior, and its search must not slow the next view.
    if (statistics.escaped > 0 || task.reference) carried_ = *next;
  } else if (statistics.escaped > 0) {
    // This is what lowers the limit on the way out.
    carried_ =
        std::min(task.limit, static_cast<std::uint64_t>(std::max(0.0, 4 * statistics.quantile(0.999))));
  }
  if (!scene.iterations) return next;
  if (task.limit >= *scene.iterations || statistics.stopped == 0 || !(next || pass.is_last))
    return std::nullopt;
  return std::min(*scene.iterations, task.limit * kStageFactor);
}

}  // namespace mandelscope::render
