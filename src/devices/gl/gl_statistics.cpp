#include "devices/gl/gl_statistics.hpp"

#include <algorithm>

#include "colour/paint/style.hpp"
#include "resources/resources.hpp"

namespace mandelscope::devices {
namespace {

// A float below this is within 2^-12 of the value that it stands for.
constexpr double kNearEnough = 8192;

}  // namespace

GlStatistics::GlStatistics(const gl::Api& api)
    : reduce_(api, GpuReduce::kLargestCount, shader_source("colour/escape_values.glsl")),
      pivot_(api, 2 * sizeof(scene::Sample)) {}

double GlStatistics::pivot_on(double value) {
  const scene::Sample pivot = colour::sample_with_value(value);
  pivot_.write(&pivot, sizeof pivot);
  pivot_.bind_uniform(0);
  return pivot.escape_value();
}

colour::Statistics GlStatistics::measure(const gl::Buffer& samples, std::size_t count) {
  const auto values = static_cast<std::int64_t>(count);
  double pivot = pivot_on(0);
  Summary summary = reduce_.summarise(samples.id(), values);
  colour::Statistics statistics{.escaped = summary.count, .stopped = summary.infinite};
  if (summary.count == 0) return statistics;

  // Floats are exact only near the pivot, so it moves to each end that lies far from it.
  if (summary.min > kNearEnough) {
    pivot = pivot_on(pivot + summary.min);
    summary = reduce_.summarise(samples.id(), values);
  }
  statistics.min = pivot + summary.min;
  statistics.max = pivot + summary.max;
  statistics.mean = pivot + summary.mean;
  statistics.variance = summary.variance;
  if (summary.max > kNearEnough) {
    const double top = pivot_on(statistics.max);
    statistics.max = top + reduce_.summarise(samples.id(), values).max;
  }

  const double bottom = pivot_on(statistics.min);
  const std::vector<std::uint32_t> histogram =
      reduce_.histogram(samples.id(), values,
                        {colour::Statistics::kBins, statistics.min - bottom, statistics.max - bottom, true});
  std::copy(histogram.begin(), histogram.end(), statistics.histogram.begin());
  return statistics;
}

}  // namespace mandelscope::devices
