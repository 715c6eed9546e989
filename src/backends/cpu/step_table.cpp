#include "backends/cpu/step_table.hpp"

#include <limits>

#include "base/geometry.hpp"

namespace mandelscope {
namespace {

constexpr std::size_t kPointsPerTask = 1 << 14;

// Each step can shrink z by the size of Z, and a run of steps must not take it out of T's range.
template <typename T>
std::vector<FastStep<T>> tabulate(const Reference& reference, int smallest_exponent, ThreadPool& pool) {
  std::vector<FastStep<T>> steps(reference.points.size());
  pool.for_each(divide_rounding_up(steps.size(), kPointsPerTask), [&](std::size_t task) {
    for (std::size_t i = task * kPointsPerTask; i < std::min(steps.size(), (task + 1) * kPointsPerTask);
         ++i) {
      const WideComplex& point = reference.points[i];
      if (point.exponent < smallest_exponent || reference.is_last(i)) {
        steps[i].inverse_re = std::numeric_limits<T>::quiet_NaN();
        continue;
      }
      const double re = point.real();
      const double im = point.imag();
      const double inverse_norm = 1 / (re * re + im * im);
      steps[i] = {T(2 * re), T(2 * im), T(re * inverse_norm), T(im * inverse_norm)};
    }
  });
  return steps;
}

}  // namespace

StepTable::StepTable(const Reference& reference, bool in_doubles, ThreadPool& pool) {
  if (in_doubles) {
    doubles = tabulate<double>(reference, -30, pool);
  } else {
    floats = tabulate<float>(reference, -8, pool);
  }
}

}  // namespace mandelscope
