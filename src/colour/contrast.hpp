#pragma once

#include "colour/statistics.hpp"
#include "model/scene.hpp"

namespace mandelscope {

// high - low, kept above zero and finite.
double span_of(const ContrastRange& range);

// The contrast that suits a picture, ignoring a few outliers. A locked look keeps its own range.
Contrast contrast_for(const Look& look, const Statistics& statistics);
// The same, unless the scene has a recorded one.
Contrast contrast_of(const Scene& scene, const Statistics& statistics);

// `from` at 0 and `to` at 1, moving evenly to the eye in between.
Contrast blend(const Contrast& from, const Contrast& to, double amount);

}  // namespace mandelscope
