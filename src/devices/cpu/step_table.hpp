#pragma once

#include <tuple>
#include <vector>

#include "base/thread_pool.hpp"
#include "deep/reference/reference.hpp"

namespace mandelscope::devices {

// A reference point Z as the fast perturbed loop reads it.
template <typename T>
struct FastStep {
  T twice_re;
  T twice_im;
  // Z / |Z|^2
  T inverse_re;
  T inverse_im;
};

// For the head of an orbit.
struct StepTable {
  static constexpr int kLongestRun = 128;

  // How many fast steps to take from a point.
  struct Runs {
    std::uint8_t clear = 0;     // to the next point that is too small for them, or is a last one
    std::uint8_t to_skips = 0;  // no more, and to a point with skips that is not too near
  };

  StepTable(const deep::Reference& reference, bool in_doubles, ThreadPool& pool);

  template <typename T>
  const std::vector<FastStep<T>>& of() const {
    return std::get<const std::vector<FastStep<T>>&>(std::tie(floats, doubles));
  }

  std::vector<FastStep<float>> floats;
  std::vector<FastStep<double>> doubles;
  std::vector<Runs> runs;
};

}  // namespace mandelscope::devices
