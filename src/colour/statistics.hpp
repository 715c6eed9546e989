#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/thread_pool.hpp"
#include "scene/sample.hpp"

namespace mandelscope::colour {

// What a grid of samples holds. The values describe the escaped samples, and are 0 where there are none.
struct Statistics {
  static constexpr int kBins = 1024;

  std::uint64_t escaped = 0;
  std::uint64_t stopped = 0;  // started, but neither escaped nor known to be interior
  double min = 0;
  double max = 0;
  double mean = 0;
  double variance = 0;
  // Equal steps of log2(1 + value - min), from min to max, since most values lie near the least.
  std::array<std::uint32_t, kBins> histogram{};

  // How many bins one unit of that logarithm takes.
  double bins_per_octave() const;
  // The escape value below which that share (0 to 1) of the escaped samples lie.
  double quantile(double share) const;
  // The share of the escaped samples below that value.
  double share_below(double value) const;
};

Statistics statistics_of(std::span<const scene::Sample> samples, ThreadPool& pool);

}  // namespace mandelscope::colour
