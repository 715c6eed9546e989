#pragma once

#include <vector>

#include "colour/channels/tally_plan.hpp"
#include "deep/reference/reference.hpp"

namespace mandelscope::deep {

// For each skip of a reference, the tally of the points that it passes over. It does not depend on the view.
struct SkipTallies {
  std::size_t words = 0;  // of each
  std::vector<float> values;

  const float* of(std::size_t skip) const { return &values[skip * words]; }
};

SkipTallies tally_skips(const Reference& reference, const scene::Channels& channels,
                        const Progress& progress);

}  // namespace mandelscope::deep
