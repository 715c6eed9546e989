#include "colour/contrast.hpp"

#include <algorithm>
#include <cmath>

namespace mandelscope {
namespace {

constexpr double kNarrowestRange = 1e-4;

ContrastRange automatic_range(const Statistics& statistics) {
  if (statistics.escaped == 0) return {};
  const double low = statistics.quantile(0.005);
  return {low, std::max(statistics.quantile(0.99), low + kNarrowestRange)};
}

}  // namespace

Contrast contrast_for(const Look& look, const Statistics& statistics) {
  const bool locked = look.contrast == ContrastMode::Locked;
  Contrast contrast{locked ? look.range : automatic_range(statistics)};
  const double first = locked ? statistics.share_below(look.range.low) : 0.002;
  const double last = locked ? statistics.share_below(look.range.high) : 0.998;
  for (int index = 0; index < Contrast::kQuantiles; ++index) {
    contrast.quantiles[index] =
        statistics.quantile(std::lerp(first, last, index / (Contrast::kQuantiles - 1.0)));
  }
  return contrast;
}

Contrast blend(const Contrast& from, const Contrast& to, double amount) {
  if (amount <= 0) return from;
  if (amount >= 1) return to;
  // The width of the range changes by equal factors. Every value moves in step with it, which makes the whole
  // blend a steady zoom of the axis of escape values.
  const double from_span = std::max(from.range.high - from.range.low, kNarrowestRange);
  const double to_span = std::max(to.range.high - to.range.low, kNarrowestRange);
  const double growth = std::log(to_span / from_span);
  const double share = std::abs(growth) < 1e-9 ? amount : std::expm1(growth * amount) / std::expm1(growth);
  Contrast between{
      {std::lerp(from.range.low, to.range.low, share), std::lerp(from.range.high, to.range.high, share)}};
  for (int index = 0; index < Contrast::kQuantiles; ++index) {
    between.quantiles[index] = std::lerp(from.quantiles[index], to.quantiles[index], share);
  }
  return between;
}

}  // namespace mandelscope
