#pragma once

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
    if constexpr (std::is_same_v<T, float>) {
      return floats;
    } else {
      return doubles;
    }
  }

  std::vector<FastStep<float>> floats;
  std::vector<FastStep<double>> doubles;
  // The steps from each point to the next that is too small for the fast loop, or is a last point.
  std::vector<std::uint8_t> clear_runs;
};

}  // namespace mandelscope
