#pragma once

#include <cstddef>

#include "colour/statistics.hpp"
#include "devices/reduce/gpu_reduce.hpp"
#include "gl/objects.hpp"

namespace mandelscope::devices {

// statistics_of for samples on the GPU. One serves all grids of a context. It changes the current program and
// storage bindings 0 to 2 and uniform binding 0.
class GlStatistics {
 public:
  explicit GlStatistics(const gl::Api& api);

  // The statistics of the first `count` PackedSamples of the buffer. Waits for the device.
  colour::Statistics measure(const gl::Buffer& samples, std::size_t count);

 private:
  // Counts later values from near `value`, and returns exactly where from.
  double pivot_on(double value);

  GpuReduce reduce_;
  gl::Buffer pivot_;
};

}  // namespace mandelscope::devices
