#include "backends/cpu/step_table.hpp"

#include "base/geometry.hpp"

namespace mandelscope {

StepTable::StepTable(const Reference& reference, bool in_doubles, ThreadPool& pool)
    : floats(in_doubles ? 0 : reference.points.size()),
      doubles(in_doubles ? reference.points.size() : 0),
      clear_runs(reference.points.size()) {
  constexpr std::size_t kPointsPerTask = 1 << 14;
  // Each step can shrink z by the size of Z, and a run of steps must not take it out of its type's range.
  const int smallest_exponent = in_doubles ? -30 : -8;
  pool.for_each(divide_rounding_up(clear_runs.size(), kPointsPerTask), [&](std::size_t task) {
    const std::size_t end = std::min(clear_runs.size(), (task + 1) * kPointsPerTask);
    int run = 0;
    for (std::size_t i = std::min(clear_runs.size(), end + kLongestRun); i-- > task * kPointsPerTask;) {
      const WideComplex& point = reference.points[i];
      run = point.exponent < smallest_exponent || reference.is_last(i) ? 0 : std::min(run + 1, kLongestRun);
      if (i >= end || run == 0) continue;
      clear_runs[i] = run;
      const double re = point.real();
      const double im = point.imag();
      const double inverse_norm = 1 / (re * re + im * im);
      if (in_doubles) {
        doubles[i] = {2 * re, 2 * im, re * inverse_norm, im * inverse_norm};
      } else {
        floats[i] = {float(2 * re), float(2 * im), float(re * inverse_norm), float(im * inverse_norm)};
      }
    }
  });
}

}  // namespace mandelscope
