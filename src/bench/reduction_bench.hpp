#pragma once

#include <cstdint>
#include <string>

namespace mandelscope::bench {

// Times are medians, from the first call until the host has the results.
struct ReductionBench {
  std::string device;
  std::int64_t count = 0;
  double fused_seconds = 0;     // min, max, mean, variance and count in one pass
  double separate_seconds = 0;  // min, max and mean, with one blocking pass for each
  double histogram_seconds = 0;
  double mean_error = 0;  // of the fused mean, relative to the exact one
};

// Opens a context of its own on that OpenGL device. Throws DeviceFailure.
ReductionBench bench_reduction(int device_index, std::int64_t count = 10'000'000);

}  // namespace mandelscope::bench
