#include "colour/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/geometry.hpp"

namespace mandelscope {
namespace {

// Fixed, so that sums round alike on any number of threads.
constexpr std::size_t kChunk = 1 << 16;

struct Extent {
  std::uint64_t escaped = 0;
  std::uint64_t stopped = 0;
  double min = HUGE_VAL;
  double max = -HUGE_VAL;
  double sum = 0;
};

Extent extent_of(std::span<const Sample> samples) {
  Extent extent;
  for (const Sample& sample : samples) {
    extent.stopped += sample.kind() == SampleKind::Stopped ? 1 : 0;
    if (!sample.escaped()) continue;
    const double value = sample.escape_value();
    ++extent.escaped;
    extent.min = std::min(extent.min, value);
    extent.max = std::max(extent.max, value);
    extent.sum += value;
  }
  return extent;
}

// Sums of the distances from a first estimate of the mean.
struct Spread {
  double sum = 0;
  double squares = 0;
  std::array<std::uint32_t, Statistics::kBins> histogram{};
};

Spread spread_of(std::span<const Sample> samples, const Statistics& statistics) {
  const auto bins_per_octave = static_cast<float>(statistics.bins_per_octave());
  Spread spread;
  for (const Sample& sample : samples) {
    if (!sample.escaped()) continue;
    const double value = sample.escape_value();
    spread.sum += value - statistics.mean;
    spread.squares += (value - statistics.mean) * (value - statistics.mean);
    const float bin = std::log2(static_cast<float>(value - statistics.min + 1)) * bins_per_octave;
    ++spread.histogram[std::min(static_cast<int>(bin), Statistics::kBins - 1)];
  }
  return spread;
}

template <typename Measure>
auto measure_chunks(std::span<const Sample> samples, ThreadPool& pool, const Measure& measure) {
  std::vector<decltype(measure(samples))> results(divide_rounding_up(samples.size(), kChunk));
  pool.for_each(results.size(), [&](std::size_t index) {
    const std::span<const Sample> rest = samples.subspan(index * kChunk);
    results[index] = measure(rest.first(std::min(kChunk, rest.size())));
  });
  return results;
}

}  // namespace

double Statistics::bins_per_octave() const {
  constexpr double kNarrowest = 1e-6;
  return kBins / std::log2(1 + std::max(max - min, kNarrowest));
}

double Statistics::quantile(double share) const {
  if (share <= 0) return min;
  double wanted = share * static_cast<double>(escaped);
  for (int bin = 0; bin < kBins; ++bin) {
    if (wanted < histogram[bin]) {
      return std::min(max, min + (std::exp2((bin + wanted / histogram[bin]) / bins_per_octave()) - 1));
    }
    wanted -= histogram[bin];
  }
  return max;
}

double Statistics::share_below(double value) const {
  if (escaped == 0 || value <= min) return 0;
  if (value >= max) return 1;
  const double place = std::log2(value - min + 1) * bins_per_octave();
  double below = 0;
  for (int bin = 0; bin < kBins && bin < place; ++bin) below += histogram[bin] * std::min(place - bin, 1.0);
  return below / static_cast<double>(escaped);
}

Statistics statistics_of(std::span<const Sample> samples, ThreadPool& pool) {
  Extent all;
  for (const Extent& part : measure_chunks(samples, pool, extent_of)) {
    all = {all.escaped + part.escaped, all.stopped + part.stopped, std::min(all.min, part.min),
           std::max(all.max, part.max), all.sum + part.sum};
  }
  Statistics statistics{.escaped = all.escaped, .stopped = all.stopped};
  if (all.escaped == 0) return statistics;
  const auto escaped = static_cast<double>(all.escaped);
  statistics.min = all.min;
  statistics.max = all.max;
  statistics.mean = all.sum / escaped;

  const auto spread_in = [&](std::span<const Sample> chunk) { return spread_of(chunk, statistics); };
  double correction = 0;
  for (const Spread& part : measure_chunks(samples, pool, spread_in)) {
    correction += part.sum / escaped;
    statistics.variance += part.squares / escaped;
    for (int bin = 0; bin < Statistics::kBins; ++bin) statistics.histogram[bin] += part.histogram[bin];
  }
  statistics.mean = std::clamp(statistics.mean + correction, all.min, all.max);
  statistics.variance = std::max(statistics.variance - correction * correction, 0.0);
  return statistics;
}

}  // namespace mandelscope
