#include "render/plan/iteration_limit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "deep/reference/reference.hpp"
#include "render/plan/critical_orbit.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::render {
namespace {

// A raise multiplies the limit by this, so all earlier passes together cost a third of the last.
constexpr std::uint64_t kRaise = 4;
// A cut orbit is traced afresh for each limit, hence the longer stride.
constexpr std::uint64_t kRaiseOfCutOrbit = kRaise * kRaise;

// A high fixed limit is approached from one under which a picture comes at once, in few stages.
constexpr std::uint64_t kFirstStage = 1 << 16;
constexpr std::uint64_t kStageFactor = 16;

// The next view starts one raise above the escape value that this share of the last one's stayed below, so
// that a few slow pixels do not hold the limit up.
constexpr double kCarriedQuantile = 0.999;

// The steps of one orbit that are spent on a mere chance: a fraction of a second in doubles.
constexpr std::uint64_t kAffordableOrbit = 1 << 24;

// Shares of a picture: specks that the eye finds, and an area that it takes for a part of the set.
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

// Whether an orbit that was cut is worth following further, by how near its closest approach puts a nucleus.
bool is_closing_in_on_a_period(const deep::Reference& reference) {
  // The orbit ends at a period once that distance is the view's radius. On the way to a minibrot the last
  // approach before the period comes at half of the depth, and this is a little less.
  constexpr double kShareOfDepth = 0.45;
  // Near a parabolic point the distance falls only as the cube of the steps, and the orbit may need more of
  // them than can ever be counted. A higher power shows that it has left such a point.
  constexpr double kPowerOfSteps = 3.5;
  if (reference.steps < kAffordableOrbit) return true;
  return !reference.approaches.empty() &&
         reference.approaches.back().log2_radius < std::max(kShareOfDepth * reference.built_for.log2_radius,
                                                            -kPowerOfSteps * std::log2(reference.steps));
}

// The limit under which the first of a few points of a plain view escapes, if that is not too far off.
std::optional<std::uint64_t> limit_from_probes(const Task& task) {
  // The neighbours of the point that escapes may take longer than it does.
  constexpr std::uint64_t kHeadroom = 2;
  const glm::dvec2 half(task.framing.picture.width / 2.0, task.framing.picture.height / 2.0);
  for (const glm::dvec2 where : {glm::dvec2(0, 0), {-1, -1}, {1, 1}, {-1, 1}, {1, -1}}) {
    const glm::dvec2 offset =
        task.lens.is_flat() ? where * half : task.lens.offset_at((where + 1.0) * half - task.lens.origin());
    const CriticalOrbit orbit = critical_orbit_of(task.origin + task.axes * offset, kAffordableOrbit);
    if (orbit.fate == CriticalOrbit::Fate::Escapes) return std::bit_ceil(kHeadroom * orbit.steps);
  }
  return std::nullopt;
}

// The limit to try when nothing has escaped, or 0 if the view is taken for interior.
std::uint64_t limit_while_black(const Task& task) {
  // Lines recognise most interior points early, so a black view costs little under this limit.
  constexpr std::uint64_t kAlwaysTried = 1 << 20;
  // A plain typed formula takes every step of every black pixel, and each step is dearer.
  constexpr std::uint64_t kAlwaysTriedIfTyped = 1 << 14;
  // Around a minibrot a period acts as one step, and most pixels outside it escape within so many.
  constexpr std::uint64_t kPeriodsTried = 256;
  const std::uint64_t raised = kRaise * task.limit;
  const deep::Reference* reference = task.reference.get();
  if (!task.recurrence->is_lines && reference == nullptr)
    return task.limit < kAlwaysTriedIfTyped ? raised : 0;
  if (task.limit < kAlwaysTried || task.dust_steps > task.limit / kRaise) return raised;
  if (reference == nullptr)
    return task.julia || !task.recurrence->is_quadratic() ? 0 : limit_from_probes(task).value_or(0);
  if (!reference->is_cut) return task.limit < kPeriodsTried * reference->steps ? raised : 0;
  return is_closing_in_on_a_period(*reference) ? kRaiseOfCutOrbit * task.limit : 0;
}

// The cost of one of the task's steps, in plain steps of z^2 + c.
double cost_of_a_step(const Task& task) {
  // Skips make a way along the whole orbit cost about so many steps, however long it is.
  constexpr double kStepsOfACircuit = 0x1p12;
  constexpr double kOperationsOfAStep = 4;  // of z^2 + c
  if (task.reference && task.shortcuts)
    return std::min(1.0, kStepsOfACircuit / static_cast<double>(task.reference->steps + 1));
  return task.recurrence->is_lines ? 1 : std::max(1.0, task.program->cost() / kOperationsOfAStep);
}

// Whether the next pass would cost about what a picture of this place may be expected to. Each bound is an
// allowance that any view gets, plus a multiple of what its typical pixel has taken already.
bool is_in_proportion(const Task& task, const Shares& shares, double typical_steps) {
  // The mean over all pixels, which is what the pass takes while it keeps the whole device busy.
  constexpr double kMeanAllowance = 0x1p17;
  constexpr double kMeanOverTypical = 8;
  // The slowest pixel, which runs one step after another however many cores there are.
  constexpr double kSlowestAllowance = 0x1p22;
  constexpr double kSlowestOverTypical = 16;
  const double cost = cost_of_a_step(task);
  const auto limit = static_cast<double>(task.limit);
  const double mean_steps = (kRaise - 1) * limit * shares.stopped;
  return mean_steps < kMeanAllowance / cost + kMeanOverTypical * typical_steps &&
         limit < kSlowestAllowance / cost + kSlowestOverTypical * typical_steps;
}

// Lines recognise interior points as such, so a patch of stopped pixels, or a last few, may yet escape.
bool is_worth_finishing(const Task& task, const Shares& shares, double median) {
  // The last few are still escaping if the last doubling of the limit freed this share of their number.
  constexpr double kLateOfStopped = 1.0 / 8;
  // The edge of the interior is never decided, so this ends at a multiple of the median escape value. Where
  // that is high, and passes are dear, it ends at a smaller multiple plus an allowance.
  constexpr double kMostOverMedian = 128;
  constexpr double kMostOverHighMedian = 16;
  constexpr double kAllowance = 0x1p19;
  // Behind the shore of a folded formula lies chaos that never ends. Its mark is that nothing escapes late,
  // under a limit that is so many times the median.
  constexpr double kLeastOverMedian = 4;
  if (has_unrecognised_interior(task) && shares.late <= kNoticeable &&
      static_cast<double>(task.limit) >= kLeastOverMedian * median)
    return false;
  return task.shortcuts && task.recurrence->is_lines &&
         (shares.stopped > kPatch || shares.late > shares.stopped * kLateOfStopped) &&
         static_cast<double>(task.limit) <
             std::min(kMostOverMedian * median, kAllowance + kMostOverHighMedian * median);
}

std::uint64_t wanted_limit(const Task& task, const PassResult& pass) {
  if (pass.statistics.escaped == 0) return limit_while_black(task);
  const Shares shares(task, pass);
  const double median = pass.statistics.quantile(0.5);
  // The few that leave a chaotic interior late do not repay iterating all of it.
  const double least =
      std::max(kNoticeable, has_unrecognised_interior(task) ? shares.stopped * kStraysOfStopped : 0);
  const bool would_show = (task.dust_steps > 0 ? shares.stopped : shares.late) > least;
  const double typical_steps = std::max(median, static_cast<double>(task.dust_steps));
  const bool should_rise = is_worth_finishing(task, shares, median) ||
                           (would_show && is_in_proportion(task, shares, typical_steps));
  return should_rise ? kRaise * task.limit : 0;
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
        std::min(task.limit,
                 static_cast<std::uint64_t>(std::max(0.0, kRaise * statistics.quantile(kCarriedQuantile))));
  }
  if (!scene.iterations) return next;
  if (task.limit >= *scene.iterations || statistics.stopped == 0 || !(next || pass.is_last))
    return std::nullopt;
  return std::min(*scene.iterations, task.limit * kStageFactor);
}

}  // namespace mandelscope::render
