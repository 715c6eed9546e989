#pragma once

#include <array>

#include "colour/statistics.hpp"
#include "model/look.hpp"

namespace mandelscope {

// All that colouring takes from a picture's statistics. One Contrast gives tiles and frames the same colours.
struct Contrast {
  static constexpr int kQuantiles = 33;

  ContrastRange range;
  // Escape values at equal shares of the picture, for Mapping::Histogram.
  std::array<double, kQuantiles> quantiles{};

  bool operator==(const Contrast&) const = default;
};

// high - low, kept above zero and finite.
double span_of(const ContrastRange& range);

// The contrast that suits a picture, ignoring a few outliers. A locked look keeps its own range.
Contrast contrast_for(const Look& look, const Statistics& statistics);

// `from` at 0 and `to` at 1, moving evenly to the eye in between.
Contrast blend(const Contrast& from, const Contrast& to, double amount);

}  // namespace mandelscope
