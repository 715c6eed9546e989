#include "render/iteration_limit.hpp"

#include <algorithm>

#include "model/limits.hpp"
#include "orbit/reference.hpp"

namespace mandelscope {
namespace {

constexpr std::uint64_t kFirstStage = 1 << 16;
constexpr std::uint64_t kStageFactor = 16;

// A few slow pixels run one step after another, however many cores there are: bound the wait for them.
double finishing_limit(const Statistics& statistics) {
  const double median = statistics.quantile(0.5);
  return std::min(128 * median, 0x1p19 + 16 * median);
}

std::optional<std::uint64_t> next_limit(const Task& task, const Statistics& statistics, double samples) {
  if (statistics.stopped == 0 || task.limit >= kMaxIterations) return std::nullopt;
  const auto limit = static_cast<double>(task.limit);
  const auto stopped = static_cast<double>(statistics.stopped);
  bool raise = false;
  if (statistics.escaped == 0) {
    const bool has_period = task.reference && !task.reference->is_cut;
    raise =
        limit < std::max(0x1p20, has_period ? 256.0 * static_cast<double>(task.reference->points.size()) : 0);
  } else {
    const double late = static_cast<double>(statistics.escaped) * (1 - statistics.share_below(limit / 2));
    // Interior points get recognised as such, so a patch of stopped ones, or a last few, may yet escape.
    const bool worth_finishing = task.shortcuts && (stopped > samples / 200 || late > stopped / 8);
    raise = late > samples / 5000 || (worth_finishing && limit < finishing_limit(statistics));
  }
  if (!raise) return std::nullopt;
  return std::min(4 * task.limit, kMaxIterations);
}

}  // namespace

IterationLimit LimitSchedule::first(const Scene& scene) const {
  if (!scene.iterations) return {carried_, true};
  if (fixed_ == FixedLimit::AtOnce) return {*scene.iterations};
  return {std::min(*scene.iterations, std::max(carried_, kFirstStage))};
}

std::optional<std::uint64_t> LimitSchedule::after(const Scene& scene, const Task& task,
                                                  const PassResult& pass) {
  const Statistics& statistics = pass.statistics;
  const auto samples = std::max<std::size_t>(pass.samples, statistics.escaped + statistics.stopped);
  const std::optional<std::uint64_t> next = next_limit(task, statistics, static_cast<double>(samples));
  if (next) {
    carried_ = *next;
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

}  // namespace mandelscope
