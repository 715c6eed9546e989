#include "colour/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/geometry.hpp"
#include "colour/paint/glsl.hpp"

namespace mandelscope::colour {

using scene::PackedSample;
namespace {

// Fixed, so that sums round alike on any number of threads.
constexpr std::size_t kChunk = 1 << 16;

constexpr double kTicksPerUnit = SAMPLE_DETAIL_UNIT;

struct Numbers : Glsl {
#include "colour/numbers.h"
};

// An escape value in units of the detail. It is exact, and quicker to find than a double.
std::int64_t ticks_of(const scene::Sample& sample) {
  return static_cast<std::int64_t>(sample.count() + 1) * static_cast<std::int64_t>(kTicksPerUnit) -
         SAMPLE_DETAIL(sample);
}

struct Extent {
  std::uint64_t escaped = 0;
  std::uint64_t stopped = 0;
  std::int64_t min = std::numeric_limits<std::int64_t>::max();
  std::int64_t max = std::numeric_limits<std::int64_t>::min();
};

Extent extent_of(std::span<const scene::Sample> samples) {
  Extent extent;
  for (const scene::Sample& sample : samples) {
    if (sample.escaped()) {
      ++extent.escaped;
      extent.min = std::min(extent.min, ticks_of(sample));
      extent.max = std::max(extent.max, ticks_of(sample));
    } else if (sample.kind() == scene::SampleKind::Stopped) {
      ++extent.stopped;
    }
  }
  return extent;
}

// Sums of the ticks above the least value.
struct Spread {
  double sum = 0;
  double squares = 0;
  std::array<std::uint32_t, Statistics::kBins> histogram{};
};

Spread spread_of(std::span<const scene::Sample> samples, std::int64_t least, float bins_per_octave) {
  // The logarithms are taken a block at a time, so that they vectorise.
  constexpr std::size_t kBlock = 256;
  std::array<float, kBlock> places{};
  Spread spread;
  for (auto next = samples.begin(); next != samples.end();) {
    std::size_t count = 0;
    for (; count < kBlock && next != samples.end(); ++next) {
      if (!next->escaped()) continue;
      const auto above = static_cast<double>(ticks_of(*next) - least);
      spread.sum += above;
      spread.squares += above * above;
      places[count++] = static_cast<float>(above);
    }
    for (float& place : places) place = Numbers().log2_one_plus(place / SAMPLE_DETAIL_UNIT) * bins_per_octave;
    for (std::size_t i = 0; i < count; ++i) {
      ++spread.histogram[std::min(static_cast<int>(places[i]), Statistics::kBins - 1)];
    }
  }
  return spread;
}

template <typename Measure>
auto measure_chunks(std::span<const scene::Sample> samples, ThreadPool& pool, const Measure& measure) {
  std::vector<decltype(measure(samples))> results(divide_rounding_up(samples.size(), kChunk));
  pool.for_each(results.size(), [&](std::size_t index) {
    const std::span<const scene::Sample> rest = samples.subspan(index * kChunk);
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

Statistics statistics_of(std::span<const scene::Sample> samples, ThreadPool& pool) {
  Extent all;
  for (const Extent& part : measure_chunks(samples, pool, extent_of)) {
    all = {all.escaped + part.escaped, all.stopped + part.stopped, std::min(all.min, part.min),
           std::max(all.max, part.max)};
  }
  Statistics statistics{.escaped = all.escaped, .stopped = all.stopped};
  if (all.escaped == 0) return statistics;
  const auto escaped = static_cast<double>(all.escaped);
  statistics.min = static_cast<double>(all.min) / kTicksPerUnit;
  statistics.max = static_cast<double>(all.max) / kTicksPerUnit;

  const auto spread_in = [&](std::span<const scene::Sample> chunk) {
    return spread_of(chunk, all.min, static_cast<float>(statistics.bins_per_octave()));
  };
  double mean_above = 0;
  double mean_square = 0;
  for (const Spread& part : measure_chunks(samples, pool, spread_in)) {
    mean_above += part.sum / kTicksPerUnit / escaped;
    mean_square += part.squares / (kTicksPerUnit * kTicksPerUnit) / escaped;
    for (int bin = 0; bin < Statistics::kBins; ++bin) statistics.histogram[bin] += part.histogram[bin];
  }
  statistics.mean = statistics.min + mean_above;
  statistics.variance = std::max(mean_square - mean_above * mean_above, 0.0);
  return statistics;
}

}  // namespace mandelscope::colour
