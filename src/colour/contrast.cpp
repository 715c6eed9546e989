#include "colour/contrast.hpp"

#include <algorithm>
#include <cmath>

#include "scene/view/limits.hpp"

namespace mandelscope::colour {
namespace {

constexpr double kNarrowestRange = 1e-4;

// The mean of quantile(share) over a band of shares. Unlike one quantile, it cannot jump across a gap in the
// values as the view moves.
template <typename Measure>
double mean_over(const Statistics& statistics, double first, double last, const Measure& measure) {
  constexpr int kSteps = 32;
  double sum = 0;
  for (int step = 0; step < kSteps; ++step) {
    sum += measure(statistics.quantile(std::lerp(first, last, (step + 0.5) / kSteps)));
  }
  return sum / kSteps;
}

// The knee that puts the picture's average pixel about a third of the way up the range.
double fitted_knee(const Statistics& statistics, double low, double span) {
  // A view that spans few iterations is mostly empty ground, which looks best dark.
  const double wanted_place = 0.32 * span / (span + 20);
  double least = 1e-4;
  double most = 4;
  for (int halving = 0; halving < 20; ++halving) {
    const double knee = std::sqrt(least * most);
    const double place = mean_over(statistics, 0, 1, [&](double value) {
      return std::log1p(std::max(value - low, 0.0) / (span * knee)) / std::log1p(1 / knee);
    });
    (place > wanted_place ? least : most) = knee;
  }
  return least;
}

scene::ContrastRange automatic_range(const Statistics& statistics) {
  if (statistics.escaped == 0) return {};
  const double low = mean_over(statistics, 0, 0.02, [](double value) { return value; });
  const double span = std::exp(mean_over(statistics, 0.98, 0.998, [&](double value) {
    return std::log(std::max(value - low, kNarrowestRange));
  }));
  return {low, low + span, fitted_knee(statistics, low, span)};
}

}  // namespace

double span_of(const scene::ContrastRange& range) {
  return std::clamp(range.high - range.low, kNarrowestRange, double{scene::kMaxIterations});
}

scene::Contrast contrast_for(const scene::Look& look, const Statistics& statistics) {
  const bool locked = look.contrast == scene::ContrastMode::Locked;
  scene::Contrast contrast{locked ? look.range : automatic_range(statistics)};
  const double first = locked ? statistics.share_below(look.range.low) : 0.002;
  const double last = locked ? statistics.share_below(look.range.high) : 0.998;
  for (int index = 0; index < scene::Contrast::kQuantiles; ++index) {
    contrast.quantiles[index] =
        statistics.quantile(std::lerp(first, last, index / (scene::Contrast::kQuantiles - 1.0)));
  }
  return contrast;
}

scene::Contrast contrast_of(const scene::Scene& scene, const Statistics& statistics) {
  if (const std::optional<scene::Contrast> recorded = scene::recorded_contrast(scene)) return *recorded;
  return contrast_for(scene.look, statistics);
}

scene::Contrast blend(const scene::Contrast& from, const scene::Contrast& to, double amount) {
  if (amount <= 0) return from;
  if (amount >= 1) return to;
  // The width of the range changes by equal factors. Every value moves in step with it, which makes the whole
  // blend a steady zoom of the axis of escape values.
  const double from_span = span_of(from.range);
  const double to_span = span_of(to.range);
  const double growth = std::log(to_span / from_span);
  const double share = std::abs(growth) < 1e-9 ? amount : std::expm1(growth * amount) / std::expm1(growth);
  scene::Contrast between{{std::lerp(from.range.low, to.range.low, share),
                           std::lerp(from.range.high, to.range.high, share),
                           from.range.knee * std::pow(to.range.knee / from.range.knee, amount)}};
  for (int index = 0; index < scene::Contrast::kQuantiles; ++index) {
    between.quantiles[index] = std::lerp(from.quantiles[index], to.quantiles[index], share);
  }
  return between;
}

}  // namespace mandelscope::colour
