#pragma once

#include "scene/scene.hpp"

namespace mandelscope::tour {

// False if both are landscapes, of another shape or with heights from another source.
bool landscapes_blend(const scene::Scene& from, const scene::Scene& to);

// The landscape with its numbers and colours at that share of the way. The shape and the source are those of
// `nearer`. Where only one of the scenes is tilted, it is that one's landscape all the way.
scene::Landscape landscape_between(const scene::Scene& from, const scene::Scene& to, double share,
                                   scene::Landscape nearer);

}  // namespace mandelscope::tour
