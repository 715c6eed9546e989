#include "devices/cpu/step_table.hpp"

#include <array>
#include <utility>

#include "base/geometry.hpp"

namespace mandelscope::devices {
namespace {

constexpr std::size_t kPointsPerTask = 1 << 14;
// Looking for a skip costs as much as several fast steps.
constexpr std::size_t kLeastRun = 20;

template <typename T>
void tabulate(const deep::Reference& reference, std::size_t first, std::vector<FastStep<T>>& steps,
              std::vector<StepTable::Runs>& runs) {
  // Each step can shrink z by the size of Z, and a run of steps must not take it out of its type's range.
  constexpr int kSmallestExponent = std::is_same_v<T, double> ? -30 : -8;
  const std::size_t end = std::min(runs.size(), first + kPointsPerTask);
  std::array<int, kLeastRun> later_to_skips{};
  int clear = 0;
  int to_skips = 0;
  for (std::size_t i = std::min(runs.size(), end + 2 * StepTable::kLongestRun); i-- > first;) {
    const deep::OrbitPoint& point = reference.table.points[i];
    clear = point.exponent < kSmallestExponent || reference.is_last(i) || STARTS_LAP(point.link)
                ? 0
                : std::min(clear + 1, StepTable::kLongestRun);
    to_skips = HAS_SKIPS(point.link) ? 0 : to_skips + 1;
    const int past_least_run = std::exchange(later_to_skips[i % kLeastRun], to_skips);
    if (i >= end || clear == 0) continue;
    runs[i] = {static_cast<std::uint8_t>(clear),
               static_cast<std::uint8_t>(std::min<int>(clear, kLeastRun + past_least_run))};
    const double re = point.real();
    const double im = point.imag();
    const double inverse_norm = 1 / (re * re + im * im);
    steps[i] = {T(2 * re), T(2 * im), T(re * inverse_norm), T(im * inverse_norm)};
  }
}

}  // namespace

StepTable::StepTable(const deep::Reference& reference, bool in_doubles, ThreadPool& pool)
    : runs(std::min<std::size_t>(reference.table.points.size(), reference.table.head)) {
  const auto fill = [&](auto& steps) {
    steps.resize(runs.size());
    pool.for_each(divide_rounding_up(runs.size(), kPointsPerTask),
                  [&](std::size_t task) { tabulate(reference, task * kPointsPerTask, steps, runs); });
  };
  in_doubles ? fill(doubles) : fill(floats);
}

}  // namespace mandelscope::devices
