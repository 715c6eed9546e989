#pragma once

#include <tuple>
#include <vector>

#include "base/thread_pool.hpp"
#include "orbit/reference.hpp"

namespace mandelscope {

// A reference point Z as the fast perturbed loop reads it.
template <typename T>
struct FastStep {
  T twice_re;
  T twice_im;
  // Z / |Z|^2
  T inverse_re;
  T inverse_im;
};

struct StepTable {
  static constexpr int kLongestRun = 128;

  StepTable(const Reference& reference, bool in_doubles, ThreadPool& pool);

  template <typename T>
  const std::vector<FastStep<T>>& of() const {
    return std::get<const std::vector<FastStep<T>>&>(std::tie(floats, doubles));
  }

  std::vector<FastStep<float>> floats;
  std::vector<FastStep<double>> doubles;
  // The steps from each point to the next that is too small for the fast loop, or is a last point.
  std::vector<std::uint8_t> clear_runs;
};

}  // namespace mandelscope
