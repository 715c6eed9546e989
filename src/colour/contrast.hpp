#pragma once

#include "colour/statistics.hpp"
#include "scene/scene.hpp"

namespace mandelscope::colour {

// high - low, kept above zero and finite.
double span_of(const scene::ContrastRange& range);

// The contrast that suits a picture, ignoring a few outliers. A locked look keeps its own range.
scene::Contrast contrast_for(const scene::Look& look, const Statistics& statistics);
// The contrast for the scene's look, unless the scene has a recorded one.
scene::Contrast contrast_of(const scene::Scene& scene, const Statistics& statistics);

// `from` at 0 and `to` at 1, moving evenly to the eye in between.
scene::Contrast blend(const scene::Contrast& from, const scene::Contrast& to, double amount);

}  // namespace mandelscope::colour
