#include "bench/reduction_bench.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "bench/timing.hpp"
#include "devices/reduce/gpu_reduce.hpp"
#include "gl/context.hpp"

namespace mandelscope::bench {

ReductionBench bench_reduction(int device_index, std::int64_t count) {
  constexpr float kLargestValue = 1000;
  std::vector<float> values(count);
  std::minstd_rand random;
  std::uniform_real_distribution<float> escape_value(0, kLargestValue);
  std::generate(values.begin(), values.end(), [&] { return escape_value(random); });
  const double exact_mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(count);

  const gl::Context context(device_index);
  const gl::Buffer buffer(context.api(), values.size() * sizeof(float), values.data());
  devices::GpuReduce reduce(context.api(), count);
  return {
      .device = context.device().name,
      .count = count,
      .fused_seconds = median_seconds([&] { reduce.summarise(buffer.id(), count); }),
      .separate_seconds = median_seconds([&] {
        reduce.run(buffer.id(), count, devices::ReduceOp::Min);
        reduce.run(buffer.id(), count, devices::ReduceOp::Max);
        reduce.mean(buffer.id(), count);
      }),
      .histogram_seconds =
          median_seconds([&] { reduce.histogram(buffer.id(), count, {.high = kLargestValue}); }),
      .mean_error = std::abs(reduce.summarise(buffer.id(), count).mean / exact_mean - 1),
  };
}

}  // namespace mandelscope::bench
